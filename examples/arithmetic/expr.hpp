// The engine's own expressions, which know nothing of Pat. Integers have 64 bits and wrap around.
#ifndef ARITHMETIC_EXPR_HPP
#define ARITHMETIC_EXPR_HPP

#include <cstdint>
#include <memory>
#include <new>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

namespace calc
{

enum class Kind { Number, Variable, Negate, Add, Subtract, Multiply };

class Expr
{
  public:
    explicit Expr(Kind kind) : kind_(kind)
    {
    }
    virtual ~Expr() = default;

    Kind kind() const
    {
        return kind_;
    }

  private:
    Kind kind_;
};

class Number : public Expr
{
  public:
    explicit Number(std::int64_t value) : Expr(Kind::Number), value_(value)
    {
    }

    std::int64_t value() const
    {
        return value_;
    }

  private:
    std::int64_t value_;
};

class Variable : public Expr
{
  public:
    Variable(const char *name, std::size_t length) : Expr(Kind::Variable), name_(name, length)
    {
    }

    const std::string &name() const
    {
        return name_;
    }

  private:
    std::string name_;
};

class Negate : public Expr
{
  public:
    explicit Negate(const Expr *operand) : Expr(Kind::Negate), operand_(operand)
    {
    }

    const Expr *operand() const
    {
        return operand_;
    }

  private:
    const Expr *operand_;
};

class Binary : public Expr
{
  public:
    Binary(Kind kind, const Expr *left, const Expr *right) : Expr(kind), left_(left), right_(right)
    {
    }

    const Expr *left() const
    {
        return left_;
    }
    const Expr *right() const
    {
        return right_;
    }

  private:
    const Expr *left_;
    const Expr *right_;
};

template <Kind K> class Operation : public Binary
{
  public:
    Operation(const Expr *left, const Expr *right) : Binary(K, left, right)
    {
    }
};

using Add = Operation<Kind::Add>;
using Subtract = Operation<Kind::Subtract>;
using Multiply = Operation<Kind::Multiply>;

// Prints no more parentheses than are needed.
std::ostream &operator<<(std::ostream &out, const Expr &expr);

// Owns expressions, which may share their operands.
class Pool
{
  public:
    template <class Node, class... Arguments> const Node *make(Arguments &&...arguments)
    {
        auto node = std::make_unique<Node>(std::forward<Arguments>(arguments)...);
        const Node *made = node.get();
        nodes_.push_back(std::move(node));
        return made;
    }

    // For callers that an exception must not pass through, such as C. Null if memory ran out.
    template <class Node, class... Arguments>
    const Node *try_make(Arguments &&...arguments) noexcept
    {
        try {
            return make<Node>(std::forward<Arguments>(arguments)...);
        } catch (const std::bad_alloc &) {
            return nullptr;
        }
    }

  private:
    std::vector<std::unique_ptr<Expr>> nodes_;
};

} // namespace calc

#endif
