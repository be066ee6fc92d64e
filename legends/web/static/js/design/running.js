/** The editor for a running game. Nothing is stored until the GM has read the change in words. */

import { check } from "./check.js";
import { draw } from "./draw.js";
import { openEditor } from "./editor.js";
import { people } from "./people.js";
import { write } from "./write.js";

openEditor({ draw, people, write, check }, async () => location.assign("review"));
