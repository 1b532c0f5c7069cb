// The first page: every chapter, and how far the learner has come.
import {element} from "../dom";
import {words} from "../words";
import {type Course, type LessonEntry, lessonLink, lessonsOf} from "./types";

/** The current lesson if it is unfinished, else the next that is. */
export function nextUnfinished(course: Course): LessonEntry | undefined {
    const lessons = lessonsOf(course);
    const current = Math.max(0, lessons.findIndex((lesson) => lesson.id === course.current));
    return [...lessons.slice(current), ...lessons].find((lesson) => !lesson.done);
}

export function progressOf(lessons: LessonEntry[]): HTMLElement {
    const done = lessons.filter((lesson) => lesson.done).length;
    const label = words.doneOf(done, lessons.length);
    return element("span", {class: "progress"},
        element("progress", {value: String(done), max: String(lessons.length), "aria-hidden": "true"}), label);
}

function lessonItem(lesson: LessonEntry, next?: LessonEntry): HTMLElement {
    return element("li", {class: lesson.done ? "done" : undefined},
        element("a", {href: lessonLink(lesson.id), "aria-current": lesson === next && "step"},
            element("span", {class: "tick", role: lesson.done && "img", "aria-label": lesson.done && words.done}),
            element("span", {}, lesson.title),
            lesson.is_problem && element("span", {class: "tag"}, words.problem)));
}

export function coursePage(course: Course): HTMLElement {
    const next = nextUnfinished(course);
    const {folder, class: inClass} = course.situation;
    return element("main", {class: "course"},
        element("section", {class: "welcome"},
            inClass && element("p", {class: "quiet"}, inClass.name),
            element("h1", {}, inClass?.title ?? words.welcome),
            element("p", {}, words.invitation),
            next
                ? element("a", {class: "button primary", href: lessonLink(next.id)},
                    (course.current ? words.resume : words.start)(next.title))
                : element("p", {}, element("b", {}, words.allDone))),
        element("div", {class: "chapters"}, ...course.chapters.map((chapter) => element("section", {class: "chapter"},
            element("h2", {}, chapter.title), progressOf(chapter.lessons),
            element("ol", {}, ...chapter.lessons.map((lesson) => lessonItem(lesson, next)))))),
        folder && element("p", {class: "quiet"}, words.filesAreIn(folder)));
}
