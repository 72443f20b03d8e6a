import typescript from "typescript-eslint";

export default [
  ...typescript.configs.strict,
  {
    // The rules that need types are slow, so only those about lost promises are on.
    files: ["**/*.ts"],
    languageOptions: {
      parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/await-thenable": "error",
    },
  },
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Names come from users' files, so nothing may be written into the page as markup.
      "no-restricted-properties": ["error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
];
