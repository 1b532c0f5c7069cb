// The page's own words. Lessons and findings come from the server.
import {chinese} from "./chinese";
import {english} from "./english";

export const language = (localStorage.getItem("language") ?? navigator.language).startsWith("zh") ? "zh-CN" : "en";
export const words = language === "en" ? english : chinese;
