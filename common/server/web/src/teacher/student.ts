// One student's code, as it is now and as it was.
import {get} from "../api";
import {comparison} from "../code";
import {attempt, button, element, fill, refill, withCode} from "../dom";
import {moment} from "../time";
import {words} from "../words";
import {extend, replaceLink} from "./actions";
import {type Board, nameOf, type Student, studentLink, type Version, type Work} from "./types";

export class StudentScreen {
    readonly root = element("main", {class: "student"});
    private readonly side = element("aside");
    private readonly code = element("section");
    private work: Work | null = null;
    private version: {number: number; text: string} | null = null;
    private drawn = {key: "", end: new AbortController()};

    constructor(private board: Board, private readonly id: string, private readonly lesson: string,
                private readonly refresh: () => Promise<void>) {
        fill(this.root, this.side, this.code);
        attempt(() => this.show(board));
    }

    async show(board: Board): Promise<void> {
        this.board = board;
        this.work = await get<Work>("work", {id: this.id, lesson: this.lesson});
        this.draw();
    }

    close(): void {
        this.drawn.end.abort();
    }

    private draw(): void {
        const student = this.board.students.find(({id}) => id === this.id);
        if (student === undefined || this.work === null) return;
        refill(this.side,
            element("h1", {}, nameOf(student)), element("p", {class: "quiet"}, student.id),
            student.help_note && element("p", {}, element("q", {}, student.help_note)),
            element("div", {class: "actions"},
                button(words.replaceLink, () => replaceLink(student), {"data-key": "link"}),
                button(words.extension + (student.extra_minutes ? `: ${words.minutes(student.extra_minutes)}` : ""),
                    () => extend(student).then(this.refresh), {"data-key": "time"})),
            element("nav", {class: "list"}, ...this.board.lessons.map((lesson) => this.lessonLink(student, lesson))),
            element("h2", {}, words.history),
            element("div", {class: "list"}, ...[null, ...this.work.versions].map((one) => this.versionButton(one))));

        const {original, diagnosis} = this.work;
        const text = this.version?.text ?? this.work.text;
        // Drawing the same text again would lose the teacher's place in it.
        if (this.drawn.key === `${diagnosis}\0${text}`) return;
        this.close();
        this.drawn = {key: `${diagnosis}\0${text}`, end: new AbortController()};
        fill(this.code, element("p", {class: "quiet"}, words.againstOriginal),
            diagnosis && element("pre", {}, diagnosis), comparison(original, text, this.drawn.end.signal, false));
    }

    private lessonLink(student: Student, {id, title}: Board["lessons"][number]): HTMLElement {
        const standing = student.lessons[id];
        return element("a",
            {href: studentLink(student, id), "aria-current": id === this.lesson && "true", "data-key": id},
            standing?.done && "✓ ", title,
            element("small", {}, standing ? words.cellSummary(standing.attempts, standing.hints) : words.notStarted));
    }

    private versionButton(version: Version | null): HTMLElement {
        const choose = async (): Promise<void> => {
            this.version = version &&
                {number: version.number, text: await get<string>("version", {number: String(version.number)})};
            this.draw();
        };
        const label = version === null ? words.now : element("span", {},
            `${moment(version.at)} · ${words.reasons[version.reason] ?? version.reason}`,
            version.reason === "check" &&
                element("small", {}, ...withCode(version.kind ? `${version.kind}: ${version.message}` : words.passed)));
        return button(label, choose,
            {"aria-current": version?.number === this.version?.number && "true", "data-key": `at ${version?.number}`});
    }
}
