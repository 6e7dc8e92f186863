"""Nim, its disguises and relatives, and any game that one function defines.

Two players take turns. In *normal* play whoever can't move loses, and in *misère* play that player
wins. An *option* is a position that one move reaches. A game is *impartial* if both players have
the same moves, and *partisan* if not.

In normal play, a position of an impartial game that always ends is worth one Nim heap, whose size
is its *Grundy value*. The value of a *sum* of games, played side by side, is the XOR of theirs (the
*Nim sum*), and the player to move loses exactly when it is 0.
"""

import lazy_loader

# __init__.pyi lists the public names. Each is imported on first use, for a quick start.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
