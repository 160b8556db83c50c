/**
 * Counts the changes that can outdate what the page fetches about the past, so that it asks again
 * only after one of them.
 */
export class Changes {
  /** To the tally: whatever is more than talk. */
  tally = 0;
  /** To which encounters and rounds there are. */
  rounds = 0;
  /** To who has left the table. */
  departures = 0;

  /** After a snapshot or a correction, anything may be different. */
  all() {
    this.tally++;
    this.rounds++;
    this.departures++;
  }

  /** @param {Update} update */
  advance({ board, feed = [], struck = [], restored = [] }) {
    if (struck.length || restored.length) this.all();
    if (board || feed.some(({ kind }) => kind !== "declaration")) this.tally++;
    if (!board) return;
    if (["encounter", "encounter_name", "round"].some((key) => key in board)) this.rounds++;
    if (Object.values(board.combatants ?? {}).includes(null)) this.departures++;
  }
}
