// Says in French what a step has just done.
/* global make */
/* exported describe */
"use strict";

/** @typedef {(Node | string)[]} Phrase */

/** @param {string} text */
const code = (text) => make("code", "", text.length > 70 ? `${[...text].slice(0, 69).join("")}…` : text);

/** @param {Value} value @returns {string} */
function spell(value) {
  if (value.kind === "text") return value.text;
  if (value.kind === "record") return `{${value.fields.map((field) => `${field.name}: ${spell(field.value)}`).join(", ")}}`;
  const cells = value.cells.slice(0, 10).map(spell);
  return `[${(cells.length < value.length ? [...cells, "…"] : cells).join(", ")}]`;
}

/** @param {string} place @param {Value | undefined} value @param {number[]} offsets @returns {Phrase} */
function describeStore(place, value, offsets) {
  const [offset, ...rest] = offsets;
  if (value && !offsets.length) return [code(place), " reçoit ", code(spell(value))];
  if (value?.kind === "array") return describeStore(`${place}[${value.low + offset}]`, value.cells[offset], rest);
  if (value?.kind === "record") return describeStore(`${place}.${value.fields[offset].name}`, value.fields[offset].value, rest);
  // The part that was written is too far or too deep to have been recorded.
  return [code(place), " est modifié"];
}

/** @param {Effect} effect @param {State} state @returns {Phrase} */
function describeEffect(effect, state) {
  switch (effect.kind) {
    case "call":
      return ["on appelle ", code(effect.label), effect.times > 1 ? `, pour la ${effect.times}e fois` : ""];
    case "return": {
      const label = code(state.returned?.label ?? "");
      return effect.result === null ? ["on revient de ", label] : [label, " a donné ", code(effect.result)];
    }
    case "store":
      return describeStore(effect.name, effect.value, effect.offsets);
    case "test":
      return [`la condition est ${effect.holds ? "vraie" : "fausse"}`];
    case "turn":
      return [effect.holds ? "la boucle fait un tour" : "la boucle est finie"];
    case "choice":
      return ["on choisit le cas selon ", code(effect.text)];
    case "input":
    case "output": {
      const verb = effect.kind === "input" ? "on lit" : "on affiche";
      return effect.text.trim() ? [`${verb} «\u00a0`, code(effect.text.trim()), "\u00a0»"] : [`${verb} un blanc`];
    }
    default:
      return [];
  }
}

/** A step with no effect of its own is explained by what it leads to. @param {State} state @returns {Phrase} */
function describeQuietStep({ frames, next }) {
  const { call, line } = frames[frames.length - 1];
  const coming = next?.effects[0];
  if (coming?.kind === "call") return ["pour continuer, il faut appeler ", code(coming.label)];
  if (coming?.kind === "return" && coming.result !== null && call) return [code(call.label), " retourne ", code(coming.result)];
  return [`on exécute la ligne ${line}`];
}

/** @param {State} state @returns {Phrase} */
function describe(state) {
  if (!state.step) return [state.isLast ? "Aucun pas à montrer." : "Avancez pas à pas, ou lancez la lecture."];
  const clauses = state.effects.map((effect) => describeEffect(effect, state)).filter((clause) => clause.length);
  const [start, ...rest] = clauses.length ? clauses.flatMap((clause) => ["\u00a0; ", ...clause]).slice(1) : describeQuietStep(state);
  // A name from the program keeps its own case.
  return [typeof start === "string" ? start[0].toUpperCase() + start.slice(1) : start, ...rest, "."];
}
