/** The editor for a running game. Nothing is stored until the GM has read the change in words. */

import { check } from "./check.js";
import { drawing } from "./draw.js";
import { openEditor } from "./editor.js";
import { people } from "./people.js";
import { write } from "./write.js";

openEditor({ draw: drawing({ canResize: false }), people, write, check }, async () =>
  location.assign("review"),
);
