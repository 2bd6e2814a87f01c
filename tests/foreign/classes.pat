module classes;
include "classes_host.hpp";

enum direction { across, down }

tree widget struct "ui::Widget" host "ui::Screen" when "dynamic_cast<ui::@Kind *>($)" {
    label(
        text: string get "$->text.data()" length "$->text.size()",
        width: int? present "$->width" get "*$->width")
        struct "ui::Label"
        build "$host->label({$text, $#text}, $width, $?width)";
    box(
        direction: direction values "ui::Direction::Across, ui::Direction::Down",
        children: [widget] get "$->children.data()" count "$->children.size()")
        struct "ui::Box"
        build "$host->box($direction, {$children, $children + $#children})";
}

pattern titled = box(down, [label as TITLE, ..]);

ruleset tidy;

rule flatten: box(D, [..A, box(D, B), ..C]) => box(D, [..A, ..B, ..C]);
rule measure: label(TEXT, null) as LABEL => LABEL { width: len(TEXT) };

test flatten: box(down, [box(across, [])]) unchanged;
test tidy:
    box(down, [label("one"), box(down, [label("three", 9)])])
    => box(down, [label("one", 3), label("three", 9)]);
test tidy: box(across, [label("a", 1)]) unchanged;
