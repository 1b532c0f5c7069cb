// The learner's page: a header, and below it the screen that the address names.
import {change, get, Refusal} from "../api";
import {attempt, button, dialog, element, fill, toast} from "../dom";
import {preferenceButtons, switchLanguage} from "../preferences";
import {language, words} from "../words";
import {ClassBar} from "./class_bar";
import {coursePage, progressOf} from "./course_page";
import {Files} from "./synced_file";
import {type Course, type Lesson, type LessonEntry, lessonLink, lessonPath, lessonsOf, playground} from "./types";
import {Workbench} from "./workbench";

function showKeys(): Promise<number> {
    const rows = words.keyList.map(([keys, meaning]) =>
        element("tr", {}, element("td", {}, element("kbd", {}, keys)), element("td", {}, meaning)));
    return dialog(words.keys, [element("table", {class: "keys"}, ...rows), element("p", {}, words.onAMac)]);
}

class LearnerApp {
    private readonly header = element("header", {class: "top"});
    private readonly progress = element("span");
    private readonly files: Files;
    private readonly classBar: ClassBar | null;
    private screen = new AbortController();

    constructor(private course: Course) {
        const {id, class: inClass} = course.situation;
        this.files = new Files(id);
        this.classBar = inClass ? new ClassBar(inClass, this.files) : null;
        fill(document.body, this.header, this.classBar?.root, element("main"));
        addEventListener("hashchange", () => attempt(() => this.navigate()));
        void this.files.resumeDrafts();
    }

    async navigate(): Promise<void> {
        const address = location.hash;
        const named = /^#lesson\/(.+)/.exec(address)?.[1] ?? "";
        const id = address === "#playground" ? playground : decodeURIComponent(named);
        this.course = await get<Course>("course");
        const lessons = lessonsOf(this.course);
        const index = lessons.findIndex((entry) => entry.id === id);
        const lesson = index >= 0 ? await change<Lesson>("POST", lessonPath(id, "open")) : null;
        const program = lesson !== null || id === playground ? await this.files.open(id, "program") : null;
        const diagnosis = lesson?.has_diagnosis ? await this.files.open(id, "diagnosis") : null;
        if (location.hash !== address) return;

        // The old screen stays in use until the new one is sure to come.
        this.screen.abort();
        this.screen = new AbortController();
        const main = program === null ? coursePage(this.course) : new Workbench({
            lesson, program, diagnosis,
            entry: lessons[index],
            next: lessons[index + 1],
            isInClass: this.classBar !== null,
            signal: this.screen.signal,
            onVerdict: () => {
                fill(this.progress, progressOf(lessons));
                this.classBar?.refresh().catch(() => undefined);
            },
        }).root;
        this.showHeader(lesson?.title ?? (program ? words.playground : ""), lessons, index);
        document.querySelector("main")?.replaceWith(main);
        document.querySelectorAll("dialog").forEach((open) => open.close());
        main.tabIndex = -1;
        main.focus({preventScroll: true});
    }

    private showHeader(title: string, lessons: LessonEntry[], index: number): void {
        document.title = title ? `${title} · Kernel Clinic` : "Kernel Clinic";
        const arrow = (sign: string, label: string, to?: LessonEntry): HTMLElement =>
            element("a", {class: "button plain", href: to && lessonLink(to.id), "aria-label": label, title: label},
                sign);
        fill(this.progress, progressOf(lessons));
        fill(this.header,
            element("a", {class: "brand", href: "#"}, element("img", {src: "../assets/icon.svg", alt: ""}),
                title ? words.course : "Kernel Clinic"),
            index >= 0 && arrow("‹", words.previousLesson, lessons[index - 1]),
            index >= 0 && arrow("›", words.nextLesson, lessons[index + 1]),
            element("span", {class: "title"}, title),
            this.progress,
            element("a", {class: "button plain", href: "#playground"}, words.playground),
            button(words.keys, showKeys, {class: "plain"}),
            ...preferenceButtons());
    }
}

export async function startLearner(): Promise<void> {
    const course = await get<Course>("course");
    const wanted = course.situation.language;
    if (wanted && wanted !== language && localStorage.getItem("language") === null) return switchLanguage();
    await new LearnerApp(course).navigate().catch((error: unknown) => {
        // One lesson that cannot be opened should not keep anyone from the rest.
        if (!(error instanceof Refusal) || error.isPassing || location.hash === "") throw error;
        location.hash = "";
        toast(error.message);
    });
}
