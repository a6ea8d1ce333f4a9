import js from "@eslint/js";

// TypeScript checks the names.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
