// A C++ host whose classes have no tags, and whose node class is not always their first base.
#ifndef TESTS_FOREIGN_CLASSES_HOST_HPP
#define TESTS_FOREIGN_CLASSES_HOST_HPP

#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace ui
{

enum class Direction : char { Across = 'a', Down = 'd' };

struct Widget {
    virtual ~Widget() = default;
};

struct Observer {
    virtual ~Observer() = default;
    int events = 0;
};

struct Label : Observer, Widget {
    Label(std::string text_, std::optional<long> width_) : text(std::move(text_)), width(width_)
    {
    }
    std::string text;
    std::optional<long> width;
};

struct Box : Observer, Widget {
    Box(Direction direction_, std::vector<Widget *> children_)
        : direction(direction_), children(std::move(children_))
    {
    }
    Direction direction;
    std::vector<Widget *> children;
};

struct Screen {
    Label *label(std::string text, long width, bool has_width)
    {
        return &labels.emplace_back(std::move(text),
                                    has_width ? std::optional(width) : std::nullopt);
    }

    Box *box(Direction direction, std::vector<Widget *> children)
    {
        return &boxes.emplace_back(direction, std::move(children));
    }

    std::deque<Label> labels;
    std::deque<Box> boxes;
};

} // namespace ui

#endif
