// Keeps a text in step with the server's copy. What the server has not confirmed is also kept in the browser, and a
// save names the revision that it replaces, so neither a lost connection nor a second editor loses anything.
import {change, get, pause, Refusal} from "../api";
import {toast} from "../dom";
import {words} from "../words";
import {lessonPath, type StoredFile} from "./types";

const typingPause = 500;
const retryPause = 1500;

export type Part = "program" | "diagnosis";
export type SaveState = "saved" | "saving" | "offline" | "refused" | "conflict";

interface Draft {
    base: string;
    text: string;
    sent: string | null;
}

/** Fires "state" when the state changes, and "replaced" when the text changes by other means than edit(). */
export class SyncedFile extends EventTarget {
    text: string;
    state: SaveState = "saved";
    refusal = "";
    /** The other version, during a conflict. */
    rival: StoredFile | null = null;
    private base: string;
    /** The text of revision `base`, unless that is known only from a draft. */
    private confirmed: string | null;
    /** A save whose answer has not come. It is sent again before any newer text, since it may have arrived. */
    private sent: string | null = null;
    private timer = 0;
    private saving: Promise<void> | null = null;

    constructor(private readonly lesson: string, private readonly part: Part, private readonly draftKey: string,
                stored: StoredFile) {
        super();
        this.text = this.confirmed = stored.text;
        this.base = stored.revision;
        const draft = JSON.parse(localStorage.getItem(draftKey) ?? "null") as Draft | null;
        if (draft === null) return;
        ({base: this.base, text: this.text, sent: this.sent} = draft);
        this.confirmed = null;
        void this.flush();
    }

    edit(text: string): void {
        this.text = text;
        this.keepDraft();
        if (this.rival !== null) return;
        if (this.state !== "offline") this.enter("saving");
        this.timer ||= setTimeout(() => void this.flush(), typingPause);
    }

    /** Ends when the text is saved, or cannot be without the learner. It outlasts a lost connection. */
    flush(): Promise<void> {
        clearTimeout(this.timer);
        this.timer = 0;
        return this.saving ??= this.saveAll().finally(() => this.saving = null);
    }

    /** Takes in a change that was made elsewhere. Says whether there was one. */
    async refresh(): Promise<boolean> {
        const known = this.base;
        if (this.state !== "saved") return false;
        const stored = await get<StoredFile | null>(lessonPath(this.lesson, "file"), {part: this.part, known});
        if (stored === null || this.state !== "saved" || this.base !== known) return false;
        this.take(stored);
        return true;
    }

    /** Gives up this text for the server's. */
    take(stored: StoredFile): void {
        this.rival = this.sent = null;
        this.text = this.confirmed = stored.text;
        this.base = stored.revision;
        localStorage.removeItem(this.draftKey);
        this.dispatchEvent(new Event("replaced"));
        this.enter("saved");
    }

    /** Saves over a rival version that the learner has seen. */
    overrule(seen: StoredFile): Promise<void> {
        this.rival = null;
        this.base = seen.revision;
        this.confirmed = seen.text;
        return this.flush();
    }

    private async saveAll(): Promise<void> {
        while (this.rival === null && (this.sent !== null || this.text !== this.confirmed)) {
            if (this.state !== "offline") this.enter("saving");
            this.sent ??= this.text;
            this.keepDraft();
            try {
                const stored = await change<StoredFile>("PUT", lessonPath(this.lesson, "file"),
                    {text: this.sent, base: this.base}, {part: this.part});
                [this.base, this.confirmed, this.sent] = [stored.revision, this.sent, null];
                if (stored.copy) toast(words.keptAs(stored.copy));
                this.keepDraft();
                // Someone who types on is not saved at every round trip.
                if (this.text !== this.confirmed) await pause(typingPause / 2);
            } catch (error) {
                if (!(error instanceof Refusal)) throw error;
                if (!error.isPassing) return this.giveUp(error);
                this.enter("offline");
                await pause(retryPause);
            }
        }
        if (this.rival !== null) return;
        this.keepDraft();
        this.enter("saved");
    }

    private giveUp(error: Refusal): void {
        this.sent = null;
        this.keepDraft();
        this.refusal = error.message;
        if (error.status === 409) this.rival = error.body as StoredFile;
        this.enter(this.rival === null ? "refused" : "conflict");
    }

    private keepDraft(): void {
        if (this.sent === null && this.text === this.confirmed) return localStorage.removeItem(this.draftKey);
        try {
            const draft: Draft = {base: this.base, text: this.text, sent: this.sent};
            localStorage.setItem(this.draftKey, JSON.stringify(draft));
        } catch {
            // The browser's storage is full. The save itself must still go ahead.
        }
    }

    private enter(state: SaveState): void {
        this.state = state;
        this.dispatchEvent(new Event("state"));
    }
}

/** All of a learner's files that this page has opened. They go on saving when the learner moves to another lesson. */
export class Files {
    private readonly opened = new Map<string, SyncedFile>();
    private readonly prefix: string;

    constructor(learner: string) {
        this.prefix = `draft/${learner}/`;
        document.addEventListener("visibilitychange", () => this.opened.forEach((file) => void file.flush()));
        addEventListener("beforeunload", (event) => {
            if (this.troubled().length > 0) event.preventDefault();
        });
    }

    async open(lesson: string, part: Part): Promise<SyncedFile> {
        const key = `${this.prefix}${part}/${lesson}`;
        const known = this.opened.get(key);
        if (known) return known.refresh().catch(() => false).then(() => known);
        const stored = await get<StoredFile>(lessonPath(lesson, "file"), {part});
        const file = this.opened.get(key) ?? new SyncedFile(lesson, part, key, stored);
        this.opened.set(key, file);
        return file;
    }

    /** Sends what an earlier visit could not. */
    async resumeDrafts(): Promise<void> {
        const names = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix))
            .map((key) => key.slice(this.prefix.length).split("/") as [Part, string]);
        await Promise.allSettled(names.map(([part, lesson]) => this.open(lesson, part)));
    }

    /** Throws unless the server then has everything. */
    async saveAll(): Promise<void> {
        if (this.troubled().length === 0) await Promise.all([...this.opened.values()].map((file) => file.flush()));
        if (this.troubled().length > 0) throw new Error(`${words.saveFirst} (${this.troubled().join(", ")})`);
    }

    private troubled(): string[] {
        return [...this.opened].filter(([, file]) => file.state !== "saved" && file.state !== "saving")
            .map(([key]) => key.slice(key.lastIndexOf("/") + 1));
    }
}
