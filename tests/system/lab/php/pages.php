<?php
// The inner half of reference.py: pages.php OUT LIMIT
require_once '/usr/share/mediawiki/maintenance/Maintenance.php';

use MediaWiki\MediaWikiServices;

class RenderPages extends Maintenance {
    public function execute() {
        $out = $this->getArg(0);
        $list = fopen("$out/pages.jsonl", 'w');
        $rows = $this->getDB(DB_REPLICA)->select('page', 'page_title', ['page_namespace' => 0, 'page_is_redirect' => 0],
            __METHOD__, ['LIMIT' => (int)$this->getArg(1), 'ORDER BY' => 'page_id']);
        foreach ($rows as $number => $row) {
            $title = Title::makeTitle(0, $row->page_title);
            $revision = MediaWikiServices::getInstance()->getRevisionLookup()->getRevisionByTitle($title);
            $wikitext = $revision->getContent('main')->serialize();
            $before = $this->cpuMs();
            $parsed = MediaWikiServices::getInstance()->getParser()
                ->parse($wikitext, $title, ParserOptions::newFromAnon(), true, true, $revision->getId());
            $html = $parsed->getText(['enableSectionEditLinks' => false]);
            $took = $this->cpuMs() - $before;
            preg_match_all('/class="scribunto-error[^>]*>(.*?)</', $html, $errors);
            file_put_contents("$out/$number.html", $this->wholePage($title, $html));
            fwrite($list, json_encode(['title' => $title->getText(), 'url' => $title->getFullURL(), 'file' => "$number.html",
                'cpu_ms' => round($took, 1), 'lua_errors' => $errors[1], 'missing' => $this->missing($parsed),
                'categories' => array_map('strval', $parsed->getCategoryNames())], JSON_UNESCAPED_UNICODE) . "\n");
        }
    }

    private function cpuMs(): float {
        $used = getrusage();
        return ($used['ru_utime.tv_sec'] + $used['ru_stime.tv_sec']) * 1e3 + ($used['ru_utime.tv_usec'] + $used['ru_stime.tv_usec']) / 1e3;
    }

    private function missing(ParserOutput $parsed): array {
        $names = [];
        foreach ($parsed->getTemplates() as $namespace => $pages) {
            foreach ($pages as $name => $id) {
                // Wiktionary's tracking pages are missing on purpose.
                if (!$id && in_array($namespace, [10, 828]) && !str_starts_with($name, 'tracking/')) {
                    $names[] = Title::makeTitle($namespace, $name)->getPrefixedText();
                }
            }
        }
        return $names;
    }

    private function wholePage(Title $title, string $html): string {
        global $wgLanguageCode;
        $language = MediaWikiServices::getInstance()->getContentLanguage();
        $unseen = preg_quote($language->getNsText(NS_FILE), '/') . '|' . preg_quote($language->getNsText(NS_TEMPLATE), '/');
        $html = preg_replace("/<a [^>]*class=\"new\" title=\"($unseen):[^>]*>.*?<\/a>/su", '', $html);
        $html = preg_replace('/(<div class="thumb" style="height: \d+px;">).*?(<\/div>)/su', '$1$2', $html);  // In galleries.
        $name = htmlspecialchars($title->getText());
        $config = json_encode(['wgNamespaceNumber' => 0, 'wgPageName' => $title->getDBkey(), 'wgTitle' => $title->getText(),
            'wgIsArticle' => true, 'wgAction' => 'view', 'wgPageContentLanguage' => $wgLanguageCode], JSON_HEX_TAG);
        return "<!DOCTYPE html><html lang=\"$wgLanguageCode\"><head><meta charset=\"UTF-8\"><title>$name</title>"
            . "<script>RLCONF=$config;</script><meta name=\"generator\" content=\"MediaWiki " . MW_VERSION . '"></head>'
            . "<body class=\"mediawiki ns-0\"><h1 id=\"firstHeading\">$name</h1><div id=\"bodyContent\">"
            . "<div id=\"mw-content-text\" lang=\"$wgLanguageCode\">$html</div></div></body></html>";
    }
}

$maintClass = RenderPages::class;
require_once RUN_MAINTENANCE_IF_MAIN;
