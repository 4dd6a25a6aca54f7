// Lints the Node scripts under tests/ and the browser script of the menu page.
import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['tests/**/*.mjs'], languageOptions: { globals: globals.node } },
  {
    // The page's scripts share one scope, in which tsc checks the names.
    files: ['templates/**/*.js'],
    languageOptions: { sourceType: 'script', globals: globals.browser },
    rules: { 'no-undef': 'off', 'no-unused-vars': ['error', { vars: 'local' }] },
  },
  { files: ['tests/menu/*.mjs'], languageOptions: { globals: globals.browser } },
];
