// What a student in a class has besides: the due time, help, the download and handing in.
import {change, download, get, repeat} from "../api";
import {button, dialog, element, refill} from "../dom";
import {moment, span} from "../time";
import {words} from "../words";
import type {Files} from "./synced_file";
import {type ClassSituation, type Course, lessonsOf, type Situation} from "./types";

export class ClassBar {
    readonly root = element("div", {class: "class-bar"});

    constructor(private situation: ClassSituation, private readonly files: Files) {
        this.show();
        void repeat(10_000, () => this.refresh());
    }

    async refresh(): Promise<void> {
        this.situation = (await get<Situation>("situation")).class ?? this.situation;
        this.show();
    }

    private show(): void {
        const {name, now, due, can_hand_in, handed_in_at, has_changed_since, has_asked_for_help} = this.situation;
        const isBehind = has_changed_since && can_hand_in;
        refill(this.root,
            element("b", {}, name),
            due !== null && element("span", {class: due - now < 600 ? "urgent" : undefined},
                now <= due ? words.due(moment(due), span(due - now)) : words.wasDue(moment(due))),
            handed_in_at !== null && element("span", {class: isBehind ? "urgent" : "fine"},
                isBehind ? words.changedSince : words.handedIn(moment(handed_in_at))),
            !can_hand_in && element("span", {}, words.closed),
            element("span", {class: "spacer"}),
            button(has_asked_for_help ? words.withdrawHelp : words.askForHelp, () => this.help(), {"data-key": "help"}),
            button(words.downloadFiles, () => this.files.saveAll().then(() => download("files", "submission.zip")),
                {"data-key": "download"}),
            button(handed_in_at === null ? words.handIn : words.handInAgain, () => this.handIn(),
                {"data-key": "hand-in", disabled: !can_hand_in}));
    }

    private async help(): Promise<void> {
        if (this.situation.has_asked_for_help) {
            await change("DELETE", "help");
        } else {
            const note = element("textarea", {rows: "3", maxlength: "300"});
            const field = element("label", {class: "field"}, words.helpPrompt, note);
            if (await dialog(words.askForHelp, [field], [words.askForHelp]) !== 0) return;
            await change("PUT", "help", {note: note.value});
        }
        await this.refresh();
    }

    private async handIn(): Promise<void> {
        await this.files.saveAll();
        const course = await get<Course>("course");
        const {now, due} = course.situation.class ?? this.situation;
        const lessons = lessonsOf(course);
        const isLate = due !== null && now > due;
        const choice = await dialog(words.handIn, [
            element("p", {}, words.handInText(lessons.filter((lesson) => lesson.done).length, lessons.length)),
            isLate && element("p", {class: "urgent"}, words.handInLate),
        ], [words.handIn]);
        if (choice !== 0) return;
        await change("POST", "hand-in", {accepts_lateness: isLate}).finally(() => this.refresh());
    }
}
