// Times are the server's, in seconds since 1970, and are shown in the reader's own zone.
import {language, words} from "./words";

export function moment(seconds: number): string {
    const style = {month: "short", day: "numeric", hour: "2-digit", minute: "2-digit"} as const;
    const locale = navigator.language.startsWith(language) ? navigator.language : language;
    return new Date(seconds * 1000).toLocaleString(locale, style);
}

export function span(seconds: number): string {
    const minutes = Math.max(0, Math.floor(seconds / 60));
    if (minutes < 100) return words.minutes(minutes);
    return minutes < 48 * 60 ? words.hours(Math.floor(minutes / 60)) : words.days(Math.floor(minutes / 1440));
}
