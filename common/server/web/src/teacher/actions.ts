// What the teacher can change, each behind a small dialog.
import {change, download, hideSecret} from "../api";
import {confirmed, dialog, element} from "../dom";
import {words} from "../words";
import {nameOf, type Student} from "./types";

async function showLink(link: string): Promise<void> {
    const field = element("input", {readonly: true, value: link, "aria-label": words.newLink});
    field.addEventListener("focus", () => field.select());
    await dialog(words.newLink, [element("div", {class: "field"}, field)]);
}

export async function replaceLink(student: Student): Promise<void> {
    if (!await confirmed(`${words.replaceLink}: ${nameOf(student)}`, words.replaceLinkText, words.replaceLink)) return;
    await showLink(await change<string>("POST", "link", {id: student.id}));
}

export async function showLinks(): Promise<void> {
    const choices = [words.downloadLinks, words.replaceOwnLink];
    const choice = await dialog(words.links, [element("p", {}, words.linksText)], choices);
    if (choice === 0) await download("links", "links.csv");
    if (choice !== 1 || !await confirmed(words.replaceOwnLink, words.replaceLinkText, words.replaceLink)) return;
    const link = await change<string>("POST", "own-link");
    hideSecret(link.slice(link.lastIndexOf("/") + 1));
    await showLink(link);
}

export async function extend(student: Student): Promise<void> {
    const field = element("input", {type: "number", min: "0", value: String(student.extra_minutes)});
    const form = element("label", {class: "field"}, words.extensionText, field);
    if (await dialog(`${words.extension}: ${nameOf(student)}`, [form], [words.save]) !== 0) return;
    await change("PUT", "extension", {id: student.id, minutes: Number(field.value)});
}

export async function setDue(due: number | null): Promise<void> {
    const field = element("input", {type: "datetime-local"});
    // The field counts as if its local time were UTC.
    if (due !== null) field.valueAsNumber = (Math.floor(due / 60) - new Date(due * 1000).getTimezoneOffset()) * 60_000;
    const form = element("label", {class: "field"}, words.dueText, field);
    do {
        if (await dialog(words.dueTime, [form], [words.save]) !== 0) return;
    } while (field.validity.badInput);
    await change("PUT", "due", {due: field.value === "" ? null : Math.floor(new Date(field.value).getTime() / 1000)});
}
