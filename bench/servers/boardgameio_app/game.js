/**
 * The benchmark's D26 attack as a boardgame.io game.
 *
 * boardgame.io sends each client the whole state after each move, so the state is kept lean: it
 * holds what changes, and the sheets stay outside it. `deltaState` is left off, as it is slower.
 */

import { readFileSync } from "node:fs";
import core from "boardgame.io/dist/cjs/core.js";

const { players, foes, hero, foe } = JSON.parse(
  readFileSync(new URL("../../fight.json", import.meta.url), "utf8"),
);

const GM = "0";
const PROFICIENCY = { untrained: 0, basic: 2, advanced: 4, master: 6 };
const MAX_HIT_STRENGTH = 6;

/**
 * @typedef {object} State
 * @property {Record<string, number>} party Health by id.
 * @property {Record<string, number>} foes Health by id.
 * @property {Record<string, unknown> | null} last The latest attack.
 */

/**
 * @param {string} prefix
 * @param {number} count
 * @param {number} health
 */
function unhurt(prefix, count, health) {
  return Object.fromEntries(Array.from({ length: count }, (_, place) => [prefix + place, health]));
}

/** @param {number} total */
function hitStrength(total) {
  if (total < foe.defense) return 0;
  return Math.min(MAX_HIT_STRENGTH, 1 + Math.floor((total - foe.defense) / 3));
}

/** @param {number} health */
function wounds(health) {
  if (health === 0) return "down";
  if (health <= foe.health / 2) return "bloodied";
  return health < foe.health ? "hurt" : "unhurt";
}

/**
 * @param {{G: State, playerID: string, random: {Die: (sides: number) => number}}} context
 * @param {string} target
 * @param {string} weaponName
 */
function attack({ G, playerID, random }, target, weaponName) {
  const attacker = `hero${Number(playerID) - 1}`;
  const weapon = hero.weapons.find(({ name }) => name === weaponName);
  if (!weapon || !G.party[attacker] || !G.foes[target]) return core.INVALID_MOVE;

  const modifiers = [
    Math.floor(hero.strength / 2) - 3,
    PROFICIENCY[hero.melee],
    PROFICIENCY[hero.weapon_proficiency[weapon.type]],
  ];
  const d20 = random.Die(20);
  let total = modifiers.reduce((sum, modifier) => sum + modifier, d20);
  const critical = d20 === 20 && hitStrength(total) < MAX_HIT_STRENGTH ? random.Die(6) : 0;
  total += critical;
  const strength = hitStrength(total);
  const die = strength ? random.Die(Number(weapon.damage.split("d")[1])) : 0;
  const damage = strength ? die + hero.melee_damage_bonus : 0;

  G.foes[target] = Math.max(0, G.foes[target] - damage);
  G.last = { attacker, target, weapon: weaponName, d20, critical, modifiers, total };
  Object.assign(G.last, { against: foe.defense, strength, die, damage });
}

/**
 * The foes are screened: only the GM sees their health and Defense.
 *
 * @param {{G: State, playerID: string | null}} context
 */
function playerView({ G, playerID }) {
  if (playerID === GM) return G;
  const screened = {};
  for (const id in G.foes) screened[id] = wounds(G.foes[id]);
  return { party: G.party, foes: screened, last: G.last && { ...G.last, against: undefined } };
}

export const d26 = {
  name: "d26",
  setup: () => ({
    party: unhurt("hero", players, hero.health),
    foes: unhurt("foe", foes, foe.health),
    last: null,
  }),
  moves: { attack: { move: attack, client: false } },
  turn: { order: { first: () => 1, next: ({ ctx }) => (ctx.playOrderPos + 1) % ctx.numPlayers } },
  playerView,
  // Its undo stack is copied on each move, which would slow a long turn.
  disableUndo: true,
};
