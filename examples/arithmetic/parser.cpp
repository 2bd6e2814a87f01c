#include "parser.hpp"

#include <cctype>
#include <charconv>

namespace calc
{
namespace
{

constexpr std::size_t max_operands = 5000;

class Parser
{
  public:
    Parser(Pool &pool, std::string_view line) : pool_(pool), line_(line)
    {
    }

    const Expr *whole()
    {
        const Expr *result = sum();
        if (position_ < line_.size())
            fail("expected an operator");
        return result;
    }

  private:
    [[noreturn]] void fail(const char *message) const
    {
        throw SyntaxError{position_ + 1, message};
    }

    int peek() const
    {
        return position_ < line_.size() ? static_cast<unsigned char>(line_[position_]) : 0;
    }

    bool take(char symbol)
    {
        while (std::isspace(peek()))
            position_++;
        const bool taken = peek() == symbol;
        position_ += taken ? 1 : 0;
        return taken;
    }

    const Expr *sum()
    {
        const Expr *left = product();
        for (;;) {
            if (take('+'))
                left = pool_.make<Add>(left, product());
            else if (take('-'))
                left = pool_.make<Subtract>(left, product());
            else
                return left;
        }
    }

    const Expr *product()
    {
        const Expr *left = operand();
        while (take('*'))
            left = pool_.make<Multiply>(left, operand());
        return left;
    }

    const Expr *operand()
    {
        if (++operands_ > max_operands)
            fail("the expression is too long");
        if (take('-'))
            return pool_.make<Negate>(operand());
        if (!take('('))
            return std::isalpha(peek()) ? variable() : number();
        const Expr *inner = sum();
        if (!take(')'))
            fail("expected `)`");
        return inner;
    }

    const Expr *variable()
    {
        const std::size_t start = position_;
        while (std::isalnum(peek()))
            position_++;
        return pool_.make<Variable>(line_.data() + start, position_ - start);
    }

    const Expr *number()
    {
        std::int64_t value = 0;
        const auto [end, error] =
            std::from_chars(line_.data() + position_, line_.data() + line_.size(), value);
        if (error != std::errc())
            fail(std::isdigit(peek()) ? "the number is too large" : "expected a number or a name");
        position_ = static_cast<std::size_t>(end - line_.data());
        return pool_.make<Number>(value);
    }

    Pool &pool_;
    std::string_view line_;
    std::size_t position_ = 0;
    std::size_t operands_ = 0;
};

} // namespace

const Expr *parse(Pool &pool, std::string_view line)
{
    return Parser(pool, line).whole();
}

} // namespace calc
