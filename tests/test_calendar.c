/* The calendars and real dates, at published anchors and round trips. */
#include "tests/support/support.h"

#include "ref/world/real_dates.h"
#include "ref/world/rules.h"

#include <time.h>

static json_t *dates(const char *arguments)
{
    return parse_json(assert_exit(0, "goldenhour calendar %s --json", arguments).out);
}

TEST(the_client_meets_its_anchors)
{
    static const char *const anchors[][3] = {{"0", "Morningthaw 1, 10 P.Y.", "Morntide-and-Half"},
                                             {"210", "Morningthaw 1, 10 P.Y.", "Midsong"},
                                             {"4020", "Morningthaw 2, 10 P.Y.", "Darktide"},
                                             {"2053800", "Snowreap 1, 10 P.Y.", "Darktide"},
                                             {"2739600", "Morningthaw 1, 11 P.Y.", "Darktide"},
                                             {"1073741824", "Thistledown 2, 401 P.Y.", "Morntide-and-Half"}};
    for (size_t i = 0; i < GH_COUNT(anchors); i++) {
        json_t *date = dates(anchors[i][0]);
        assert_string_equal(text_at(date, "date"), anchors[i][1]);
        assert_string_equal(text_at(date, "hour"), anchors[i][2]);
    }
    assert_near(number_at(dates("'snowreap 1 10'"), "ticks"), 2053800, 0);
    assert_near(number_at(dates("'Morningthaw 1, 10 P.Y., Midsong'"), "ticks"), 210, 0);
}

TEST(the_server_changes_early_counts_evensong_as_night_and_has_no_month_defect)
{
    assert_int_equal(gh_server_date_at(178.5).hour, 7);
    assert_int_equal(gh_server_date_at(178.59375).hour, 8);
    json_t *evensong = dates("2200");
    assert_true(json_is_true(field(evensong, "is_day")) && json_is_false(field(evensong, "server.is_day")));
    assert_string_equal(text_at(dates("2053700"), "server.month"), "Frostfell");
}

TEST(dates_and_ticks_round_trip)
{
    uint32_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        double ticks = 210 + floor(gh_random(&seed) * 1.07e9), back = 0;
        double hour = gh_client_ticks(&gh_default_parameters, gh_client_date_at(&gh_default_parameters, ticks).date);
        assert_true(hour <= ticks && ticks < hour + 476.25);
        gh_utc utc;
        char ours[32], theirs[32];
        assert_true(gh_utc_from_ticks(ticks, GH_EPOCH_EMU, &utc));
        gh_utc_format(utc, ours);
        strftime(theirs, sizeof theirs, "%Y-%m-%dT%H:%M:%SZ", gmtime(&(time_t){1485882000 + (time_t)ticks}));
        assert_string_equal(ours, theirs);
        assert_true(gh_utc_parse(theirs, &utc) && gh_ticks_from_utc(utc, GH_EPOCH_EMU, &back, NULL));
        assert_near(back, ticks, 0);
    }
}

TEST(real_dates_follow_their_epoch_and_zone)
{
    assert_near(number_at(dates("'2017-01-31 12:03:30-05:00'"), "ticks"), 210, 0);
    assert_near(number_at(dates("1999-09-02 --epoch gdle"), "ticks"), 86400, 0);
    assert_near(number_at(dates("2000-01-01 --epoch lore"), "ticks"), 4797210, 0);
    assert_near(number_at(dates("2000-04-01 --epoch lore"), "ticks"), 2739810, 0);
    assert_true(json_is_null(field(dates("'Coldeve 30, 11'"), "utc.lore")));
}

TEST(retail_day_groups_follow_the_clients_hash)
{
    static const size_t first_days[] = {16, 5, 13, 1, 10, 18, 6, 15, 3, 11, 19, 8};
    for (uint32_t day = 0; day < GH_COUNT(first_days); day++)
        assert_int_equal(gh_retail_group(&gh_default_parameters, day, 20), first_days[day]);
    assert_near(number_at(dates("302951982.695954"), "day_group_of_20"), 7, 0);
}

TEST(a_scene_may_have_its_own_calendar)
{
    write_json("a.json", "{'figures': {'zero_time': 0, 'day_length': 100, 'zero_year': 1}, 'cameras': {'c': "
                         "{'position': [0, 0, 0], 'look_at': [0, 1, 0]}}}");
    assert_string_equal(text_at(dates("3150 --scene a.json"), "date"), "Solclaim 2, 1 P.Y.");
    assert_near(state_of(load_file("a.json"), "ticks=3150").sky_time, 0.5, 0);
}

TEST(times_out_of_range_are_refused)
{
    static const char *const cases[][2] = {{"-1", "expected 0 to 1073741824"},
                                           {"1073741825", "is 1073741825"},
                                           {"nan", "expected ticks"},
                                           {"2016-01-01", "emu dates run from"},
                                           {"2391-01-01 --epoch lore", "to 2390"},
                                           {"2021-02-29", "expected ticks"},
                                           {"'Solclame 1 10'", "did you mean"},
                                           {"'Solclaim 31 10'", "the day is 31"},
                                           {"'Solclaim 1 500'", "the tick count"}};
    for (size_t i = 0; i < GH_COUNT(cases); i++)
        assert_contains(assert_exit(2, "goldenhour calendar %s", cases[i][0]).err, cases[i][1]);
}
