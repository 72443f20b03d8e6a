import typescript from "typescript-eslint";

export default [
  ...typescript.configs.strict,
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
