// The start of the served page.
import { get } from "./api.js";
import { liveMode } from "./live.js";
import { playMode as play } from "./play.js";
import { startRouter } from "./router.js";
import { runsMode } from "./runs.js";
import { isNoteRun } from "./words.js";

// If this fails, the first view meets the same fault and says so.
const about = await get(["about"]).catch(() => ({}));
const runs = runsMode({
  runs: () => get(["runs"]),
  episodes: (tag, asked) => get(["runs", tag], asked),
  story: (tag, id, asked) =>
    isNoteRun(tag)
      ? get(["runs", tag, "note"], { ...asked, note_id: id })
      : get(["runs", tag, id], asked),
  lacks: (name) => `The run ${name} does not hold this case.`,
});
startRouter(about.play_only ? { play } : { runs, live: liveMode, play });
