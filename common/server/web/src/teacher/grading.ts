// Grades the class, and downloads the gradebook when it is filled.
import {change, download, get, pause} from "../api";
import {attempt, button, dialog, element, fill} from "../dom";
import {words} from "../words";
import type {Grading} from "./types";

export class GradingBar {
    readonly root = element("div", {class: "grading", role: "status"});

    constructor() {
        attempt(() => this.follow());
    }

    async grade(): Promise<void> {
        const gradebook = element("input", {type: "file", accept: ".csv"});
        const column = element("input");
        const scale = element("input", {type: "checkbox"});
        const choice = await dialog(words.grade, [
            element("p", {}, words.gradeText),
            element("label", {class: "field"}, words.gradebookPrompt, gradebook),
            element("label", {class: "field"}, words.gradeColumn, column),
            element("label", {}, scale, " ", words.gradeScale),
        ], [words.grade]);
        if (choice !== 0) return;
        await change("POST", "grading", gradebook.files?.[0] ?? new Blob(),
            {column: column.value.trim(), scale: String(scale.checked)});
        const grading = await this.follow();
        if (grading.state === "done") await download("grading/table", grading.table);
    }

    private async follow(): Promise<Grading> {
        for (;; await pause(400)) {
            const grading = await get<Grading>("grading").catch((error: unknown) => {
                fill(this.root);
                throw error;
            });
            this.show(grading);
            if (grading.state !== "running") return grading;
        }
    }

    private show(grading: Grading): void {
        if (grading.state === "idle") return fill(this.root);
        if (grading.state === "running") return fill(this.root, words.grading(grading.done, grading.all));
        if (grading.state === "failed") return fill(this.root, element("span", {class: "urgent"}, grading.message));
        fill(this.root, element("b", {}, words.graded(grading.students, grading.to_review)),
            button(words.downloadGradebook, () => download("grading/table", grading.table)),
            button(words.downloadResults, () => download("grading/results", "results.zip")),
            grading.warnings.length > 0 &&
                element("ul", {}, ...grading.warnings.map((warning) => element("li", {}, warning))));
    }
}
