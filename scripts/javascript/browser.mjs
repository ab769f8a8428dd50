// For the tests, which lie outside the folder where Node looks for these packages.
import {execFileSync} from 'node:child_process';
import {chromium} from 'playwright-core';

// Chromium without its toolbars, which the whole browser spends over a second on for each test.
export const launch = () => chromium.launch({executablePath: execFileSync('which', ['chromium-headless-shell']).toString().trim()});
