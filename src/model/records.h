#pragma once

#include "model/article.h"
#include "model/counters.h"
#include "model/crawl_record.h"
#include "model/fleet_record.h"
#include "model/rate_group_record.h"
#include "model/stored_page.h"
#include "model/wiki_settings.h"

// Everything that a store holds. store/record_format.cpp gives each record's bytes.
