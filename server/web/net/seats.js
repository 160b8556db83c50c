// The seats that this browser has held. They are only ever offered: a tab's own link decides its role.
import { recall, remember } from "./memory.js";

/** @typedef {{seat: string, token: string, name: string, invite?: string}} HeldSeat */

/**
 * @param {string} table
 * @returns {HeldSeat[]} The latest first.
 */
export function heldSeats(table) {
  return recall(`seats.${table}`, []);
}

/**
 * @param {string} table
 * @param {HeldSeat} held
 */
export function holdSeat(table, held) {
  const seats = heldSeats(table);
  const before = seats.find(({ seat }) => seat === held.seat);
  remember(`seats.${table}`, [{ ...before, ...held }, ...seats.filter((seat) => seat !== before)]);
}

/**
 * @param {string} table
 * @param {string} token
 */
export function forgetSeat(table, token) {
  const seats = heldSeats(table).filter((held) => held.token !== token);
  remember(`seats.${table}`, seats.length ? seats : undefined);
}
