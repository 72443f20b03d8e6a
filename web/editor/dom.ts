// Elements, dialogs and messages. Text always goes in as text.

type Child = Node | string | false | undefined;

/** `tag` may end in classes, as in "div.row.wide". */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K | `${K}.${string}`,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const [name, ...classes] = tag.split(".");
  const element = Object.assign(document.createElement(name as K), properties);
  element.classList.add(...classes);
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

const ICONS = {
  brush: "M20 4 11 13m-2-1 3 3M9 12c-4 0-3 5-6 7 5 2 9 0 9-4",
  line: "M5 19 19 5M4 18h2v2H4zM18 4h2v2h-2z",
  rectangle: "M4 6h16v12H4z",
  fill: "m10 3 8 8-7 7-7-7 7-7M4 11h14m2 4c-2 3-2 5 0 5s2-2 0-5",
  eraser: "m14 4 6 6-10 10H7l-4-4zM8 11l6 5m-4 4h10",
  picker: "m13 7 4 4m-3-3-9 9-1 3 3-1 9-9M14 8l3-4 3 3-4 3",
  pin: "M9 3h6m-5 0v6l-3 5h10l-3-5V3m-2 11v7",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "m16 5 4 4-4 4m4-4H10a5 5 0 0 0 0 10h4",
  dice: "M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  play: "m7 4 12 8-12 8z",
  grid: "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
  warning: "M12 4 21 20H3zM12 10v4m0 3h.01",
  fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  help: "M9 9a3 3 0 1 1 4 3c-1 0-1 1-1 2m0 4h.01",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
};
export type Icon = keyof typeof ICONS;

export function iconButton(icon: Icon, label: string, onclick: () => void, key?: string): HTMLButtonElement {
  const space = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(space, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.appendChild(document.createElementNS(space, "path")).setAttribute("d", ICONS[icon]);
  return h("button.icon", { ariaLabel: label, title: key ? `${label} (${key})` : label, onclick }, picture);
}

export function press(button: HTMLElement, pressed: boolean): void {
  button.ariaPressed = String(pressed);
}

export function field(label: string, ...controls: Child[]): HTMLLabelElement {
  return h("label.field", {}, h("span", {}, label), ...controls);
}

/** Each choice is a value and its label. */
export function select(choices: readonly (readonly [string, string])[], value: string,
  chosen?: (value: string) => void): HTMLSelectElement {
  const list = h("select", { onchange: () => chosen?.(list.value) },
    ...choices.map(([own, label]) => h("option", { value: own }, label)));
  list.value = value;
  return list;
}

export function numberInput(value: number, min: number, max: number,
  changed?: (value: number) => void): HTMLInputElement {
  const input = h("input", { type: "number", min: String(min), max: String(max), required: true,
    value: String(value) });
  input.onchange = () => {
    if (input.reportValidity()) changed?.(input.valueAsNumber);
  };
  return input;
}

/** Gives the choice that was made, or undefined for Cancel. The first is the default. */
export function ask(title: string, body: Child[], ...choices: string[]): Promise<string | undefined> {
  const cancel = h("button", { type: "button" as const, onclick: () => dialog.close() },
    choices.length ? "Cancel" : "Close");
  const buttons = choices.map((value, i) => h(i ? "button" : "button.primary", { value }, value));
  const dialog = h("dialog", { ariaLabel: title }, h("form", { method: "dialog" },
    h("h2", {}, title), ...body, h("div.buttons", {}, ...buttons, cancel)));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue || undefined);
    };
  });
}

export const toasts = h("div.toasts", { role: "status" });
export const banners = h("div.banners", { role: "alert" });
let folder = "";

/** Messages leave this folder out of paths. */
export function setFolder(path: string): void {
  folder = path.replace(/\/?$/, "/");
}

export function shorten(text: string): string {
  return folder.length > 1 ? text.replaceAll(folder, "") : text;
}

export function toast(message: string, kind: "note" | "error" = "note"): void {
  const item = h(`div.toast.${kind}`, { onclick: () => item.remove() }, shorten(message));
  toasts.append(item);
  while (toasts.children.length > 3) toasts.firstChild?.remove();
  setTimeout(() => item.remove(), (kind === "error" ? 8000 : 2500) + message.length * 30);
}

const shown = new Map<string, HTMLElement>();

/** A message that stays until another, or none, takes its place under the same topic. */
export function banner(topic: string, message?: string, actions?: Record<string, () => void>): void {
  shown.get(topic)?.remove();
  if (message === undefined) return;
  const buttons = Object.entries(actions ?? {}).map(([label, action]) =>
    h("button", { onclick: () => { item.remove(); action(); } }, label));
  const item = h(actions ? "div.banner" : "div.banner.error", {}, h("span", {}, shorten(message)), ...buttons);
  shown.set(topic, banners.appendChild(item));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs something that the user asked for, and shows why if it fails. */
export function attempt(action: () => unknown): void {
  (async () => { await action(); })().catch((error: unknown) => toast(messageOf(error), "error"));
}

export function context2d(canvas: HTMLCanvasElement, forReading = false): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { willReadFrequently: forReading });
  if (!context) throw new Error("this browser gave no canvas to draw on");
  return context;
}

export class Signal<Values extends unknown[] = []> {
  #listeners: ((...values: Values) => void)[] = [];

  on(listener: (...values: Values) => void): void {
    this.#listeners.push(listener);
  }

  emit(...values: Values): void {
    for (const listener of this.#listeners) listener(...values);
  }
}
