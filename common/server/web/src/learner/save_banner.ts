// Says so when a file cannot be saved, and settles a conflict.
import {comparison} from "../code";
import {button, dialog, element, fill} from "../dom";
import {words} from "../words";
import type {SyncedFile} from "./synced_file";

async function settle(file: SyncedFile): Promise<void> {
    const rival = file.rival;
    if (rival === null) return;
    const shown = new AbortController();
    const choice = await dialog(words.conflictTitle,
        [element("p", {}, words.conflictText), comparison(rival.text, file.text, shown.signal)],
        [words.keepMine, words.takeTheirs], "wide");
    shown.abort();
    if (choice === 0) await file.overrule(rival);
    if (choice === 1) file.take(rival);
}

export function saveBanner(file: SyncedFile, signal: AbortSignal): HTMLElement {
    const banner = element("div", {class: "banner", role: "alert"});
    let shown = "";
    const update = (): void => {
        const texts = {saved: "", saving: "", offline: words.offline, refused: file.refusal, conflict: words.conflict};
        if (texts[file.state] === shown) return;
        shown = texts[file.state];
        fill(banner, shown, file.state === "conflict" && button(words.compare, () => settle(file)));
    };
    file.addEventListener("state", update, {signal});
    update();
    return banner;
}
