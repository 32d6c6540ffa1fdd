import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const MARKUP = "/^(innerHTML|outerHTML|insertAdjacentHTML)$/";

const TOP_LEVEL = ":matches(Program, Program > ExportNamedDeclaration) > VariableDeclaration";
const MAKES_STATE = "/^(ref|reactive|shallowRef|shallowReactive|Map|Set|WeakMap|WeakSet)$/";
const STATE_HAS_AN_OWNER = "State belongs to the App, a Puzzle or a component, not to a module.";

/** typescript-eslint reads no comments, and those are where these scripts have their types. */
const noAnyInComments = {
  create: (context) => ({
    Program() {
      for (const { value, loc } of context.sourceCode.getAllComments()) {
        if (/@\w+ \{[^@]*\bany\b[^@]*\}|@\w+ \{[*?]\}/.test(value)) {
          context.report({ loc, message: "Name the type, or use `unknown`." });
        }
      }
    },
  }),
};

export default [
  js.configs.recommended,
  {
    files: ["**/*.js", "**/*.ts"],
    languageOptions: {
      globals: globals.browser,
      parser: typescript.parser,
      parserOptions: { projectService: true },
    },
    plugins: { types: typescript.plugin, own: { rules: { "no-any": noAnyInComments } } },
    rules: {
      "own/no-any": "error",
      "types/no-explicit-any": "error",
      "types/no-unsafe-argument": "error",
      "types/no-unsafe-assignment": "error",
      "types/no-unsafe-call": "error",
      "types/no-unsafe-member-access": "error",
      "types/no-unsafe-return": "error",
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-restricted-syntax": [
        "error",
        { selector: `Identifier[name=${MARKUP}]`, message: "Users' text stays text: use dom.js." },
        { selector: `${TOP_LEVEL}[kind="let"]`, message: STATE_HAS_AN_OWNER },
        {
          selector: `${TOP_LEVEL} > * > [callee.name=${MAKES_STATE}]`,
          message: STATE_HAS_AN_OWNER,
        },
      ],
    },
  },
  // These take a declaration for code. tsc checks the same.
  { files: ["**/*.d.ts"], rules: { "no-undef": "off", "no-unused-vars": "off" } },
];
