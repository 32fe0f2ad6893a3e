// What the web page's scripts get from elsewhere, for the type checker.
declare const d3: any;
declare function importScripts(...urls: string[]): void;
