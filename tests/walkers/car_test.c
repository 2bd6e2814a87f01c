/* The generated visitor, inspecting a car whose wheels, body and engine each get their own action.
 */
#include "car.h"

#include "support/in_context.h"

#include <stdio.h>

static char journal[512];

static void record(const char *word, pat_string detail)
{
    const size_t length = strlen(journal);
    snprintf(journal + length, sizeof journal - length, "%s%.*s; ", word, (int)detail.length,
             detail.data);
}

static void kick(pat_walk *walk, const car_wheel *wheel, void *state)
{
    (void)walk;
    (void)state;
    record("kick ", wheel->position);
}

static void polish(pat_walk *walk, const car_body *body, void *state)
{
    (void)walk;
    (void)body;
    (void)state;
    record("polish", PAT_STRING(""));
}

static void start(pat_walk *walk, const car_engine *engine, void *cylinders)
{
    (void)walk;
    *(int64_t *)cylinders = engine->cylinders;
    record("start", PAT_STRING(""));
}

static void note_place(pat_walk *walk, const car_part *part, void *state)
{
    (void)state;
    char place[64];
    const car_part *parent = car_part_ancestor(walk, 1);
    ck_assert_ptr_eq(car_part_ancestor(walk, 0), part);
    snprintf(place, sizeof place, "%s %zu of %s", car_part_type.tree->kinds[part->kind].name,
             pat_walk_place(walk, 0).ordinal, parent ? "car" : "none");
    record(place, PAT_STRING(""));
}

static void skip(pat_walk *walk, const car_car *whole, void *state)
{
    (void)whole;
    (void)state;
    pat_walk_skip(walk);
}

static void stop(pat_walk *walk, const car_body *body, void *state)
{
    (void)body;
    (void)state;
    pat_walk_stop(walk);
}

static void salvage(pat_walk *walk, const car_engine *engine, void *state)
{
    (void)state;
    pat_walk_replace_root(walk, (const pat_node *)engine);
}

static const car_part *new_car(void)
{
    return node_of(&car_part_type, "car([wheel(\"front\"), wheel(\"back\")], body(), engine(4))");
}

static const struct {
    const char *name;
    car_part_actions enter, leave;
    const char *journal;
} visits[] = {
    {"an action for each kind",
     {.on_wheel = kick, .on_body = polish, .on_engine = start},
     {0},
     "kick front; kick back; polish; start; "},
    {"the fallback gets the other kinds",
     {.on_wheel = kick, .otherwise = note_place},
     {0},
     "car 0 of none; kick front; kick back; body 2 of car; engine 3 of car; "},
    {"leave follows the children",
     {.on_body = polish},
     {.on_wheel = kick, .otherwise = note_place},
     "kick front; kick back; polish; body 2 of car; engine 3 of car; car 0 of none; "},
    {"skipping", {.on_car = skip, .on_wheel = kick}, {.otherwise = note_place}, "car 0 of none; "},
    {"stopping",
     {.on_wheel = kick, .on_body = stop, .on_engine = start},
     {0},
     "kick front; kick back; "},
};

START_TEST(visits_in_order)
{
    int64_t cylinders = 0;
    const car_part_visitor visitor = {visits[_i].enter, visits[_i].leave, &cylinders, false};
    journal[0] = '\0';
    ck_assert_int_eq(car_visit_part(context, &visitor, new_car(), NULL), PAT_OK);
    ck_assert_msg(strcmp(journal, visits[_i].journal) == 0, "%s: got \"%s\"", visits[_i].name,
                  journal);
    ck_assert_int_eq(cylinders, strstr(journal, "start") ? 4 : 0);
}
END_TEST

START_TEST(replaces_the_root)
{
    const car_part_visitor visitor = {.enter.on_engine = salvage};
    const car_part *result = NULL;
    ck_assert_int_eq(car_visit_part(context, &visitor, new_car(), &result), PAT_OK);
    ck_assert_str_eq(text_of(&car_part_type, result), "engine(4)");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_in_context("car", (const TTest *[]){replaces_the_root, NULL}, &tests);
    tcase_add_loop_test(tests, visits_in_order, 0, ROWS(visits));
    return suite;
}
