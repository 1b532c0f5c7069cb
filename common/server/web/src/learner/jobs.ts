// Asks the server for a check, a run or a trace, and waits for it through the queue and through a restart.
import {change, get, pause, Refusal} from "../api";
import {words} from "../words";
import {type Action, lessonPath, type Result} from "./types";

type JobState =
    | {state: "waiting"; ahead: number; seconds: number}
    | {state: "running"}
    | {state: "done"; result: Result | {trouble: string}};

export interface JobRequest {
    action: Action;
    launch?: number;
    block?: number;
}

export class Job {
    private ticket: string | null = null;
    private isAbandoned = false;

    constructor(private readonly lesson: string, readonly request: JobRequest) {}

    /** Gives null if the job was abandoned or stopped. */
    async result(onWait: (text: string) => void): Promise<Result | null> {
        let wasCutOff = false;
        for (let turn = 0; !this.isAbandoned; ++turn) {
            let wait = Math.min(80 + 10 * turn, 500);
            try {
                this.ticket ??=
                    (await change<{ticket: string}>("POST", lessonPath(this.lesson, "jobs"), this.request)).ticket;
                const job = await get<JobState>(`jobs/${this.ticket}`);
                if (this.isAbandoned) break;
                if (job.state === "done") {
                    if ("trouble" in job.result) throw new Error(job.result.trouble);
                    return job.result;
                }
                onWait(job.state === "waiting" ? words.waiting(job.ahead, job.seconds) : words.working);
                if (job.state === "waiting") wait += Math.min(50 * job.ahead, 1500);
            } catch (error) {
                if (!(error instanceof Refusal)) throw error;
                if (error.status === 404 && this.ticket !== null) {
                    // A server that was restarted has forgotten its queue. Otherwise another tab took our place.
                    if (!wasCutOff) break;
                    [this.ticket, wasCutOff] = [null, false];
                    continue;
                }
                if (!error.isPassing) throw error;
                wasCutOff ||= error.status === 0;
                if (!this.isAbandoned) onWait(error.message);
                wait = 1500;
            }
            await pause(wait);
        }
        return null;
    }

    /** The server goes on with it, so that a pass still counts. */
    abandon(): void {
        this.isAbandoned = true;
    }

    async stop(): Promise<void> {
        this.abandon();
        if (this.ticket !== null) await change("DELETE", `jobs/${this.ticket}`).catch(() => undefined);
    }
}
