// For the tests, which lie outside the folder where Node looks for these packages.
export {chromium} from 'playwright-core';
