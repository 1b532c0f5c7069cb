import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
    {ignores: ["dist"]},
    js.configs.recommended,
    {rules: {"max-len": ["error", 120], eqeqeq: "error", "prefer-const": "error"}},
    {
        files: ["src/**/*.ts"],
        extends: [typescript.configs.recommendedTypeChecked],
        languageOptions: {parserOptions: {projectService: true}},
        rules: {
            "@typescript-eslint/explicit-function-return-type": ["error", {allowExpressions: true}],
            // Users' text must stay text. dom.ts has the one place that takes the server's own HTML.
            "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map(
                (property) => ({property}))],
        },
    },
    {files: ["**/*.js", "**/*.mjs"], languageOptions: {globals: {...globals.node, ...globals.browser}}},
);
