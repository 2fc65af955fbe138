// Fills the browser's database as the page would have. The benchmark uses this too.

import { readFileSync } from "node:fs";

const sample = (version) =>
  JSON.parse(readFileSync(new URL(`../page/saved-game-${version}.json`, import.meta.url), "utf8"));

export const FIRST_SAMPLE = sample(1);
export const SECOND_SAMPLE = sample(2);
export const MARKED_SAMPLE = sample(3);
export const SAMPLE = { ...SECOND_SAMPLE, version: 3 };

export const copiesOf = (saved, count) => Array.from({ length: count }, (_, index) => ({ ...saved, id: `${index}` }));

/** The games are stored an hour apart, the first being the oldest. The page sees them when it is next loaded. */
export const storeGames = (page, games) =>
  page.evaluate(
    (games) =>
      new Promise((resolve) => {
        indexedDB.open("inarow").onsuccess = ({ target: { result: database } }) => {
          const transaction = database.transaction("games", "readwrite");
          for (const [index, saved] of games.entries()) {
            transaction.objectStore("games").put({ id: saved.id, playedAt: Date.UTC(2025, 0, 1, index), saved });
          }
          transaction.oncomplete = () => resolve(database.close());
        };
      }),
    games,
  );
