// For the tests, which lie outside the folder where Node looks for these packages.
import {execFileSync} from 'node:child_process';
import {chromium} from 'playwright-core';

export const launch = () => chromium.launch({executablePath: execFileSync('which', ['chromium']).toString().trim()});
