<?php
// The settings of the wiki behind reference.py. $labHome holds its site.json.
$labSite = json_decode(file_get_contents("$labHome/site.json"), true);
$wgLanguageCode = $labSite['lang'];
$wgDefaultLanguageVariant = $labSite['variant'] ?: false;
$wgSitename = $labSite['name'];
$wgMetaNamespace = strtr($labSite['namespaces'][4] ?? $wgSitename, ' ', '_');
$wgCapitalLinks = $labSite['capital'];
$wgServer = $labSite['server'];  // Only a name in links: nothing is asked of it.
$wgArticlePath = '/wiki/$1';
foreach ($labSite['namespaces'] as $number => $name) {
    if ($number >= 100 && $number != 828 && $number != 829) {
        $wgExtraNamespaces[$number] = strtr($name, ' ', '_');
        $wgNamespacesWithSubpages[$number] = true;
    }
}
$wgPingback = $wgUseInstantCommons = false;
$wgJobRunRate = 0;
$wgDisableSearchUpdate = true;
$wgCacheDirectory = "$labHome/cache";
$wgMainCacheType = 'hash';
$wgMaxArticleSize = 4096;
$wgExpensiveParserFunctionLimit = 500;

wfLoadExtensions(['ParserFunctions', 'Scribunto', 'Cite', 'Poem', 'CategoryTree']);
$wgScribuntoDefaultEngine = 'luasandbox';
$wgScribuntoEngineConf['luasandbox']['cpuLimit'] = 10;
$wgScribuntoEngineConf['luasandbox']['memoryLimit'] = 100 << 20;
$wgScribuntoEngineConf['luasandbox']['profilerPeriod'] = false;  // Its timer thread can outlive the extension, and crash PHP.

const LAB_SILENT_FUNCTIONS = ['coordinates', 'isin', 'property', 'statements', 'related', 'babel'];
$wgExtensionMessagesFiles['LabMagic'] = __DIR__ . '/magic.php';
$wgHooks['ImageBeforeProduceHTML'][] = static function ($unused, $title, $file, $frame, $handler, $time, &$html) {
    $isFramed = isset($frame['thumbnail']) || isset($frame['framed']) || isset($frame['manualthumb']);
    $html = $isFramed ? "<div class=\"thumb\"><div class=\"thumbcaption\">{$frame['caption']}</div></div>" : '<img alt="">';
    return false;
};
$wgHooks['ParserFirstCallInit'][] = static function ($parser) {
    foreach (LAB_SILENT_FUNCTIONS as $name) {
        $parser->setFunctionHook($name, static fn () => '');
    }
    foreach (['templatestyles', 'imagemap', 'inputbox', 'mapframe', 'maplink', 'math', 'timeline'] as $tag) {
        $parser->setHook($tag, static fn () => '');
    }
};
$wgHooks['InterwikiLoadPrefix'][] = static function ($prefix, &$row) {
    $sisters = ['w', 'wikipedia', 'wikt', 's', 'q', 'b', 'n', 'v', 'd', 'c', 'voy', 'commons', 'species', 'wikispecies',
                'wikisource', 'wikiquote', 'wikibooks', 'meta', 'm'];
    $isLanguage = isset(MediaWiki\Languages\Data\Names::$names[$prefix]);
    if (!$isLanguage && !in_array($prefix, $sisters)) {
        return true;
    }
    $row = ['iw_prefix' => $prefix, 'iw_url' => "https://$prefix.invalid/wiki/$1", 'iw_local' => 1];
    return false;
};
foreach (['flow-board', 'sanitized-css', 'GadgetDefinition', 'MassMessageListContent'] as $model) {
    $wgContentHandlers[$model] = FallbackContentHandler::class;
}
