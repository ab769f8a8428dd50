import js from '@eslint/js';
import globals from 'globals';

export default [
  {ignores: ['build*/', 'dist/']},
  js.configs.recommended,
  {rules: {'eqeqeq': 'error', 'prefer-const': 'error', 'no-var': 'error', 'no-nested-ternary': 'error'}},
  {
    files: ['cli/preview/page/*.js', 'cli/web/site/*.js'],
    languageOptions: {globals: globals.browser},
    // Text from a pack must stay text.
    rules: {'no-restricted-properties': ['error', {property: 'innerHTML'}, {property: 'outerHTML'}, {property: 'insertAdjacentHTML'}]},
  },
  {files: ['cli/vscode/*.js'], languageOptions: {sourceType: 'commonjs', globals: globals.node}},
  {files: ['tests/**/*.mjs', 'scripts/javascript/*.mjs'], languageOptions: {globals: {...globals.node, ...globals.browser}}},
];
