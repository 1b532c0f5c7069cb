// Builds elements. A string child is always text.
import {words} from "./words";

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | boolean | undefined>;

export function fill(parent: Element, ...children: Child[]): void {
    parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag, attributes: Attributes = {}, ...children: Child[]): HTMLElementTagNameMap[Tag] {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== false && value !== undefined) made.setAttribute(name, value === true ? "" : value);
    }
    fill(made, ...children);
    return made;
}

/** Only for HTML that the server made from a lesson or a report, where it has escaped all of the learner's text. */
export function serverHtml(html: string, className: string = ""): HTMLElement {
    const holder = element("div", {class: className});
    // eslint-disable-next-line no-restricted-properties
    holder.innerHTML = html;
    return holder;
}

/** Text in which `backquotes` mark code, as in a finding. */
export function withCode(text: string): Child[] {
    return text.split("`").map((part, index) => index % 2 === 1 ? element("code", {}, part) : part);
}

export function toast(message: string): void {
    document.querySelector(".toast")?.remove();
    const shown = element("p", {class: "toast", role: "alert"}, message);
    (document.querySelector("dialog[open]") ?? document.body).append(shown);
    setTimeout(() => shown.remove(), 7000);
}

/** Runs what the user asked for, and tells them if it fails. */
export function attempt(action: () => unknown): void {
    (async () => await action())().catch((error: unknown) => {
        toast(error instanceof Error ? error.message : String(error));
    });
}

export function button(label: Child, action: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
    const made = element("button", {type: "button", ...attributes}, label);
    made.addEventListener("click", () => attempt(action));
    return made;
}

/** Gives the index of the choice that was made, or -1. The first choice is the main one. */
export function dialog(title: string, content: Child[], choices: string[] = [], className?: string): Promise<number> {
    const shown = element("dialog", {"aria-label": title, class: className});
    const choose = (label: string, index: number): HTMLElement =>
        button(label, () => shown.close(String(index)), {class: index === 0 ? "primary" : undefined});
    fill(shown, element("h2", {}, title), element("div", {class: "content"}, ...content),
        element("footer", {}, choose(choices.length > 0 ? words.cancel : words.close, -1), ...choices.map(choose)));
    document.body.append(shown);
    shown.showModal();
    return new Promise((resolve) => shown.addEventListener("close", () => {
        shown.remove();
        resolve(shown.returnValue === "" ? -1 : Number(shown.returnValue));
    }));
}

export async function confirmed(title: string, text: string, action: string): Promise<boolean> {
    return await dialog(title, [element("p", {}, text)], [action]) === 0;
}

export function select(options: string[], chosen: number, onChange: (index: number) => unknown): HTMLSelectElement {
    const made = element("select", {},
        ...options.map((label, index) => element("option", {selected: index === chosen}, label)));
    made.addEventListener("change", () => attempt(() => onChange(made.selectedIndex)));
    return made;
}

/** Fills an element again without taking the keyboard's place away. Controls are told apart by `data-key`. */
export function refill(parent: Element, ...children: Child[]): void {
    const focused = document.activeElement;
    const key = parent.contains(focused) ? focused?.getAttribute("data-key") : null;
    fill(parent, ...children);
    if (key) parent.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus({preventScroll: true});
}
