// Pages that were written for a terminal too: their commands and links become the page's own actions.
import {get} from "../api";
import {highlightBlocks} from "../code";
import {button, dialog, serverHtml} from "../dom";
import {words} from "../words";

/** By the command's name or the link's target. */
export type ProseActions = Partial<Record<string, {label: string; act: () => unknown}>>;

export async function showManual(page: string): Promise<void> {
    await dialog(words.manual, [prose(await get<string>(`manual/${page}`))], [], "wide");
}

export function linkCommands(page: HTMLElement, actions: ProseActions): void {
    for (const code of page.querySelectorAll("p > code")) {
        // Every run here has its counters and pictures. A command with any other option stays as it is.
        const typed = code.textContent.replace(/ --counters| --html \S+/g, "");
        const [, command = "", argument] = /^clinic (\w+)(?: (\w[\w.-]*))?$/.exec(typed) ?? [];
        const action = command === "explain" && argument
            ? {label: argument, act: () => showManual(`findings/${argument}`)} : actions[command];
        if (action) code.replaceWith(button(action.label, action.act, {class: "link"}));
    }
}

export function prose(html: string, actions: ProseActions = {}): HTMLElement {
    const page = serverHtml(html, "prose");
    highlightBlocks(page);
    linkCommands(page, actions);
    for (const link of page.querySelectorAll("a")) {
        const address = link.getAttribute("href") ?? "";
        const act = address.startsWith("#manual/")
            ? () => showManual(address.slice("#manual/".length)) : actions[address.slice(1)]?.act;
        if (/^https?:/.test(address)) {
            Object.assign(link, {target: "_blank", rel: "noreferrer"});
        } else if (act) {
            link.replaceWith(button(link.textContent, act, {class: "link"}));
        } else if (!address.startsWith("#lesson/")) {
            link.replaceWith(...link.childNodes);
        }
    }
    return page;
}
