// Requests to the server. Addresses are relative, so that a proxy may put the page below any path.
import {language, words} from "./words";

const [doorInLink, secretInLink] = location.pathname.split("/").slice(-2);
export const door = doorInLink === "teach" ? "teach" : "learn";
let secret = secretInLink || (sessionStorage.getItem("secret") ?? "");

/** Moves the secret from the address bar, which a projector may show, into this tab's own storage. */
export function hideSecret(replacement: string = secret): void {
    secret = replacement;
    sessionStorage.setItem("secret", secret);
    history.replaceState(null, "", "./" + location.hash);
}

export class Refusal extends Error {
    /** The status is 0 when the server was not reached. */
    constructor(readonly status: number, message: string, readonly body?: unknown) {
        super(message);
    }

    get isPassing(): boolean {
        return this.status === 0 || this.status === 429 || this.status >= 500;
    }
}

type Query = Record<string, string>;

async function send(method: string, path: string, query: Query, body?: object): Promise<Response> {
    const content = body instanceof Blob || body === undefined ? body : JSON.stringify(body);
    const address = `../api/${door}/${path}?${new URLSearchParams({lang: language, ...query}).toString()}`;
    const response = await fetch(address, {
        method,
        body: content,
        headers: {Authorization: `Bearer ${secret}`},
        // Lets a last save outlive the tab. Browsers allow that for 64 KiB.
        keepalive: document.hidden && typeof content === "string" && content.length < 20_000,
        signal: AbortSignal.timeout(30_000),
    }).catch(() => null);
    if (response === null || response.status > 500) throw new Refusal(0, words.unreachable);
    if (response.ok) return response;
    const answer = await response.json().catch(() => ({})) as {error?: string};
    const ours: Record<number, string> = {401: words.wrongLink, 429: words.tooManyRequests};
    throw new Refusal(response.status, ours[response.status] ?? answer.error ?? response.statusText, answer);
}

async function json<T>(response: Response): Promise<T> {
    return await response.json().catch(() => Promise.reject(new Refusal(0, words.unreachable))) as T;
}

export async function get<T>(path: string, query: Query = {}): Promise<T> {
    return json(await send("GET", path, query));
}

export async function change<T>(method: "POST" | "PUT" | "DELETE", path: string, body: object = {},
                                query: Query = {}): Promise<T> {
    return json(await send(method, path, query, body));
}

export function saveAs(content: Blob, name: string): void {
    const link = Object.assign(document.createElement("a"), {href: URL.createObjectURL(content), download: name});
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function download(path: string, name: string): Promise<void> {
    saveAs(await (await send("GET", path, {})).blob(), name);
}

export function pause(milliseconds: number): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Repeats an action while the tab is in view, until the signal ends it. A turn that fails is simply missed. */
export async function repeat(milliseconds: number, action: () => Promise<void>, signal?: AbortSignal): Promise<void> {
    for (await pause(milliseconds); !signal?.aborted; await pause(milliseconds)) {
        if (!document.hidden) await action().catch(() => undefined);
    }
}
