// This browser's library of saved games.

import { Database } from "./database.js";
import { Library } from "./library.js";

export const library = new Library(new Database(), new BroadcastChannel("inarow"));
