// What only the view of Latin squares has: their transformations and constructions.

import { ask } from "./api.js";
import { anySeed } from "./bench.js";
import { field, select } from "./controls.js";
import { gridView } from "./grid-view.js";
import { generate, newDialog, squareTabs, SquareTools } from "./squares.js";
import { grades, t, variants } from "./words.js";
import { puzzleIn, Work } from "./work.js";

export async function open() {
  const modes = { play: t("Play"), explain: t("Explain"), edit: t("Set") };
  const work = await Work.open("latin", {
    modes: Object.keys(modes),
    read: puzzleIn("latin"),
    fresh: () => generate(ask, "latin", { size: 5 }),
  });
  const tools = new SquareTools(work, [
    [t("Shuffle"), () => ({ seed: anySeed() })],
    [t("Transpose"), () => ({ conjugate: "crs" })],
    [t("Swap rows and symbols"), () => ({ conjugate: "scr" })],
    [t("Reduced form"), () => ({ reduced: true })],
  ]);
  const wishes = () => [
    field(t("Variant"), select("variant", variants(["windoku"]))),
    field(t("Grade"), select("grade", { "": t("any"), ...grades() })),
  ];
  await gridView(work, {
    title: t("Latin squares"),
    modes,
    tabs: squareTabs("latin"),
    create: () => newDialog(work, wishes()),
    extend: () => ({
      buttons: tools.solve,
      panel: [tools.card, tools.lane.element],
      shown: { set: [tools.card] },
      show: () => tools.show(work.record.rules.length === 0),
    }),
  });
}
