// Small changes to JSON that a person wrote. All else stays as it was typed, and no comment is lost:
// one inside a value that goes is put back beside it.
import { findNodeAtLocation, parseTree, visit } from "jsonc-parser";
import type { Node, ParseError } from "jsonc-parser";

export type Path = (string | number)[];
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json | undefined };

const WIDTH = 100;

function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true });
  if (!tree || errors.length) {
    const line = text.slice(0, errors[0]?.offset).split("\n").length;
    throw new Error(`line ${line} of the ruleset is not standard JSON, so it cannot be changed here`);
  }
  return tree;
}

function valueOf(node: Node): Json {
  const children = node.children ?? [];
  if (node.type === "array") return children.map(valueOf);
  if (node.type !== "object") return node.value as Json;
  return Object.fromEntries(children.map(({ children: [key, value] = [] }) => [String(key?.value), value && valueOf(value)]));
}

export function get(text: string, path: Path): Json | undefined {
  const node = findNodeAtLocation(treeOf(text), path);
  return node && valueOf(node);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset - 1) + 1))?.[0] ?? "";
}

/** On one line if it fits, and otherwise as many members to a line as do. */
export function format(value: Json, indent = ""): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const list = Array.isArray(value);
  const parts = Object.entries(value).flatMap(([key, item]) =>
    item === undefined ? [] : (list ? "" : `${JSON.stringify(key)}: `) + format(item, `${indent}  `));
  const short = list ? `[${parts.join(", ")}]` : parts.length ? `{ ${parts.join(", ")} }` : "{}";
  if (indent.length + short.length < WIDTH - 12) return short;
  const lines: string[] = [];
  for (const part of parts) {
    const last = lines.at(-1);
    const joins = last !== undefined && !/^[[{]|\n/.test(part) && indent.length + last.length + part.length < WIDTH - 6;
    if (joins) lines[lines.length - 1] = `${last}, ${part}`;
    else lines.push(part);
  }
  return `${list ? "[" : "{"}\n${lines.map((line) => `${indent}  ${line}`).join(",\n")}\n${indent}${list ? "]" : "}"}`;
}

/** Puts `insertion` in place of a range, after any comments that were in it. */
function splice(text: string, start: number, end: number, insertion: string): string {
  const gone = text.slice(start, end);
  let kept = "";
  visit(gone, { onComment(offset, length) {
    kept += `${gone.slice(offset, offset + length)}\n${indentAt(text, start)}`;
  } });
  const added = (kept + insertion).replace(/\r?\n/g, text.includes("\r\n") ? "\r\n" : "\n");
  return text.slice(0, start) + added + text.slice(end);
}

const endOf = (node: Node) => node.offset + node.length;

/** Where the comma after a member is, or -1. */
function commaAfter(text: string, member: Node): number {
  const found = /^(\s|\/\/[^\n]*\n|\/\*[^]*?\*\/)*,/.exec(text.slice(endOf(member), member.parent && endOf(member.parent)));
  const blank = found?.[0].slice(0, -1).replace(/\/\/[^\n]*\n|\/\*[^]*?\*\//g, "").trim() === "";
  return found && blank ? endOf(member) + found[0].length - 1 : -1;
}

function append(text: string, parent: Node, label: string, value: Json): string {
  const last = parent.children?.at(-1);
  if (!last && parent.length === 2 && typeof value === "object" && !Array.isArray(value)) {
    const outer = indentAt(text, parent.offset);
    return splice(text, parent.offset + 1, parent.offset + 1, `\n${outer}  ${label}${format(value, `${outer}  `)}\n${outer}`);
  }
  if (!last) {
    const space = parent.type === "object" ? " " : "";
    return splice(text, parent.offset + 1, parent.offset + 1, space + label + format(value, indentAt(text, parent.offset)) + space);
  }
  const lineStart = text.lastIndexOf("\n", last.offset) + 1;
  const wraps = lineStart > parent.offset;
  const indent = indentAt(text, last.offset) + (wraps ? "" : "  ");
  const member = label + format(value, indent);
  const alone = wraps && text.slice(lineStart, last.offset).trim() === "" && /^[[{]/.test(member);
  const column = endOf(last) - text.lastIndexOf("\n", endOf(last) - 1);
  // A comment after the last member stays with it.
  const comma = commaAfter(text, last);
  const after = Math.max(endOf(last), comma + 1);
  const remark = /^[ \t]*(\/\/[^\r\n]*|\/\*[^\n]*?\*\/)/.exec(text.slice(after))?.[0].length ?? 0;
  const gap = alone || remark || column + member.length > WIDTH - 4 ? `\n${indent}` : " ";
  const longer = splice(text, after + remark, after + remark, gap + member + (comma < 0 ? "" : ","));
  return comma < 0 ? splice(longer, after, after, ",") : longer;
}

/** Replaces a value or adds it, with any objects that lead to it. -1 is the end of a list. */
export function set(text: string, path: Path, value: Json): string {
  const tree = treeOf(text);
  const key = path.at(-1) ?? "";
  const node = key === -1 ? undefined : findNodeAtLocation(tree, path);
  if (node) return splice(text, node.offset, endOf(node), format(value, indentAt(text, node.offset)));
  const parent = findNodeAtLocation(tree, path.slice(0, -1));
  if (parent) return append(text, parent, typeof key === "string" ? `${JSON.stringify(key)}: ` : "", value);
  return set(text, path.slice(0, -1), typeof key === "string" ? { [key]: value } : [value]);
}

export function remove(text: string, path: Path): string {
  const value = findNodeAtLocation(treeOf(text), path);
  const member = value?.parent?.type === "property" ? value.parent : value;
  const siblings = member?.parent?.children;
  if (!member || !siblings) return text;
  const comma = commaAfter(text, member);
  if (comma >= 0) {
    const spaces = /^\s*/.exec(text.slice(comma + 1))?.[0] ?? "";
    return splice(text, member.offset, comma + 1 + spaces.length, "");
  }
  const before = siblings.at(-2);
  const shorter = splice(text, member.offset, endOf(member), "");
  const previous = before ? commaAfter(text, before) : -1;
  if (previous < 0) return shorter;
  const bare = text.slice(previous + 1, member.offset).trim() === "";
  return shorter.slice(0, previous) + shorter.slice(bare && shorter.length === text.length - member.length ? member.offset : previous + 1);
}

/** Rewrites strings where they stand. `change` is given each with the keys that lead to it. */
export function mapStrings(text: string, change: (value: string, keys: string[], isKey: boolean) => string): string {
  const edits: [Node, string][] = [];
  const walk = (node: Node, keys: string[]) => {
    const [key, value] = node.type === "property" ? (node.children ?? []) : [];
    const own = key ?? (node.type === "string" ? node : undefined);
    const changed = own && change(String(own.value), keys, own === key);
    if (own && changed !== own.value) edits.push([own, JSON.stringify(changed)]);
    if (key && value) walk(value, [...keys, String(key.value)]);
    else for (const child of node.children ?? []) walk(child, keys);
  };
  walk(treeOf(text), []);
  return edits.reduceRight((result, [node, string]) => splice(result, node.offset, endOf(node), string), text);
}
