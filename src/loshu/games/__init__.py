"""Nim, its disguises and relatives, and any game that one function defines."""

from loshu.games.catalogue import parse
from loshu.games.disguise import Disguise, check_disguise
from loshu.games.player import Player
from loshu.games.position import Position
from loshu.games.retrograde import Outcome
from loshu.games.rules.fibonacci import Fibonacci
from loshu.games.rules.nim import Nim
from loshu.games.rules.northcott import Northcott, TioukTiouk
from loshu.games.rules.octal import Dawson, Grundy, Kayles, Octal, Subtraction
from loshu.games.rules.poker import Poker
from loshu.games.rules.silver_dollar import SilverDollar
from loshu.games.rules.staircase import Staircase
from loshu.games.rules.turtles import MockTurtles, Ruler, Turtles
from loshu.games.rules.wythoff import Wythoff
from loshu.games.ruleset import Ruleset
from loshu.games.sequences import Sequence, sequence
from loshu.games.solution import Solution, solve
from loshu.games.values import Split

__all__ = [
    "Dawson",
    "Disguise",
    "Fibonacci",
    "Grundy",
    "Kayles",
    "MockTurtles",
    "Nim",
    "Northcott",
    "Octal",
    "Outcome",
    "Player",
    "Poker",
    "Position",
    "Ruler",
    "Ruleset",
    "Sequence",
    "SilverDollar",
    "Solution",
    "Split",
    "Staircase",
    "Subtraction",
    "TioukTiouk",
    "Turtles",
    "Wythoff",
    "check_disguise",
    "parse",
    "sequence",
    "solve",
]
