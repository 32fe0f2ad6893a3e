<?php
// Parser functions of Wikimedia's other extensions, which reference.py lets show nothing.
$magicWords = ['en' => []];
foreach (LAB_SILENT_FUNCTIONS as $name) {
    $magicWords['en'][$name] = [0, $name];
}
