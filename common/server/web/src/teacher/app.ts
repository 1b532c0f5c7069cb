// The teacher's page: a header, and below it the board or one student.
import {get, hideSecret, repeat} from "../api";
import {button, element, fill} from "../dom";
import {preferenceButtons} from "../preferences";
import {moment, span} from "../time";
import {words} from "../words";
import {setDue, showLinks} from "./actions";
import {BoardScreen} from "./board";
import {GradingBar} from "./grading";
import {StudentScreen} from "./student";
import type {Board} from "./types";

class TeacherApp {
    private readonly due = button("", () => setDue(this.board.due).then(() => this.refresh()), {title: words.dueTime});
    private readonly trouble = element("div", {class: "banner", role: "alert"});
    private readonly overview: BoardScreen;
    private student: StudentScreen | null = null;

    constructor(private board: Board) {
        document.title = `${board.title} · ${words.board}`;
        this.overview = new BoardScreen(board, () => this.refresh());
        const grading = new GradingBar();
        fill(document.body,
            element("header", {class: "top"},
                element("a", {class: "brand", href: "#"}, element("img", {src: "../assets/icon.svg", alt: ""}),
                    words.board),
                element("span", {class: "title"}, board.title),
                this.due, button(words.links, showLinks),
                button(words.grade, () => grading.grade(), {class: "primary"}), ...preferenceButtons()),
            this.trouble, grading.root, element("main"));
        addEventListener("hashchange", () => this.navigate());
        this.navigate();
        this.showDue();
        void repeat(Math.max(2000, 5 * board.students.length), () => this.refresh());
    }

    private navigate(): void {
        const address = new URLSearchParams(location.hash.slice(1));
        const id = address.get("student");
        const lesson = address.get("lesson") || (this.board.lessons[0]?.id ?? "");
        this.student?.close();
        this.student = id === null ? null : new StudentScreen(this.board, id, lesson, () => this.refresh());
        if (this.student === null) this.overview.show(this.board);
        document.querySelector("main")?.replaceWith((this.student ?? this.overview).root);
    }

    private showDue(): void {
        const {due, now} = this.board;
        if (due === null) this.due.textContent = words.noDueTime;
        else this.due.textContent = now <= due ? words.due(moment(due), span(due - now)) : words.wasDue(moment(due));
    }

    private async refresh(): Promise<void> {
        try {
            this.board = await get<Board>("board");
            fill(this.trouble);
            this.showDue();
            await (this.student ?? this.overview).show(this.board);
        } catch (error) {
            // A board that had silently stopped would mislead.
            fill(this.trouble, error instanceof Error ? error.message : String(error));
        }
    }
}

export async function startTeacher(): Promise<void> {
    const board = await get<Board>("board");
    hideSecret();
    new TeacherApp(board);
}
