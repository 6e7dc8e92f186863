"""The techniques, easiest first. A new one is two functions, to find and to tell, and a row."""

from loshu.core.messages import _
from loshu.nonogram.explaining.strip import Strip
from loshu.nonogram.explaining.techniques import blanks, line_logic, sliding, stretches
from loshu.nonogram.explaining.techniques.reason import LineTechnique
from loshu.steps.techniques import Technique

_BASIC, _LINE = ("basic", "line"), ("line",)

# fmt: off
LINE_TECHNIQUES = (
    LineTechnique("completed-line", _BASIC, 1.0, lambda: _("Completed line"),
                  blanks.completed_line, blanks.tell_completed_line, shows=lambda strip: []),
    LineTechnique("overlap", _BASIC, 1.0, lambda: _("Overlap"),
                  sliding.overlap, sliding.tell_overlap, cites=sliding.clue_alone),
    LineTechnique("glue", _BASIC, 1.1, lambda: _("Glue"),
                  stretches.glue, stretches.tell_glue),
    LineTechnique("finished-run", _BASIC, 1.1, lambda: _("Finished run"),
                  stretches.finished_run, stretches.tell_finished_run),
    LineTechnique("forcing", _BASIC, 1.2, lambda: _("Forcing"),
                  sliding.always_covered, sliding.tell_forcing, cites=Strip.without_duties),
    LineTechnique("joining", _BASIC, 1.3, lambda: _("Joining"),
                  stretches.joining, stretches.tell_joining),
    LineTechnique("splitting", _BASIC, 1.3, lambda: _("Splitting"),
                  stretches.splitting, stretches.tell_splitting),
    LineTechnique("out-of-reach", _BASIC, 1.4, lambda: _("Out of reach"),
                  blanks.out_of_reach, blanks.tell_out_of_reach),
    LineTechnique("small-gap", _LINE, 1.6, lambda: _("Small gap"),
                  blanks.small_gap, blanks.tell_small_gap),
    LineTechnique("anchoring", _LINE, 2.0, lambda: _("Anchoring"),
                  sliding.always_covered, sliding.tell_anchoring),
    LineTechnique("line-logic", _LINE, 2.8, lambda: _("Line logic"),
                  line_logic.line_logic, line_logic.tell_line_logic,
                  shows=line_logic.placements_shown),
)
# fmt: on

CONTRADICTION = Technique("contradiction", (), 4.5, lambda: _("Contradiction"))
NESTED = Technique(
    "nested-contradiction", ("contradiction",), 7.1, lambda: _("Nested contradiction")
)

TECHNIQUES: tuple[Technique, ...] = (*LINE_TECHNIQUES, CONTRADICTION, NESTED)
