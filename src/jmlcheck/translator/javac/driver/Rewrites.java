import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.TreeCopier;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeTranslator;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.JCDiagnostic;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.Log;
import com.sun.tools.javac.util.Names;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import javax.tools.JavaFileObject;

/**
 * Turns JML's operations on its own types into calls, such as {@code s[i]} into {@code s.get(i)}.
 *
 * <p>Only javac knows where those types occur. So one attempt at compiling notes the places, and the
 * next rewrites them just after parsing.
 */
final class Rewrites {
    enum Kind { GET, CONTAINS, PUT, SAME, APPEND, BIGINT_METHOD, FROM_BIG_INTEGER, FROM_ELEMENT, TO_INT }

    private static final Set<String> MISMATCHES =
            Set.of("compiler.misc.possible.loss.of.precision", "compiler.misc.inconvertible.types");

    private final Map<JavaFileObject, Map<String, Kind>> noted = new HashMap<>();
    private boolean hasGrown;

    /** Whether something was noted since the last question. */
    boolean takeNews() {
        boolean answer = hasGrown;
        hasGrown = false;
        return answer;
    }

    void noteOperations(JCTree clause, Log log) {
        new SpecTypes((tree, kind) -> note(log.currentSourceFile(), tree, kind), log).scan(clause);
    }

    /** For an error in a clause. */
    void noteMismatch(JCDiagnostic error) {
        JCTree value = error.getDiagnosticPosition() == null ? null : error.getDiagnosticPosition().getTree();
        JCDiagnostic cause = error;
        while (cause.getArgs().length == 1 && cause.getArgs()[0] instanceof JCDiagnostic inner) {
            cause = inner;
        }
        if (value instanceof JCExpression
                && MISMATCHES.contains(cause.getCode())
                && cause.getArgs()[0] instanceof Type from
                && cause.getArgs()[1] instanceof Type to) {
            Kind kind = SpecTypes.conversion(value, from, to);
            if (kind != null) {
                note(error.getSource(), value, kind);
            }
        }
    }

    void apply(JCTree.JCCompilationUnit unit, Context context) {
        Map<String, Kind> kinds = noted.get(unit.sourcefile);
        if (kinds != null) {
            new Rewriter(kinds, context).translate(unit);
        }
    }

    private void note(JavaFileObject file, JCTree tree, Kind kind) {
        hasGrown |= noted.computeIfAbsent(file, each -> new HashMap<>()).putIfAbsent(keyOf(tree), kind) == null;
    }

    /** By position, since each attempt parses anew. The accesses in {@code a[i][j]} may have the same. */
    private static String keyOf(JCTree tree) {
        JCTree last = tree instanceof JCTree.JCArrayAccess access ? access.index
                : tree instanceof JCTree.JCMethodInvocation call && call.args.nonEmpty() ? call.args.last()
                : tree;
        return tree.getTag() + " " + tree.pos + " " + last.pos;
    }

    private static final class Rewriter extends TreeTranslator {
        private final Map<String, Kind> kinds;
        private final TreeMaker make;
        private final Names names;

        Rewriter(Map<String, Kind> kinds, Context context) {
            this.kinds = kinds;
            this.make = TreeMaker.instance(context);
            this.names = Names.instance(context);
        }

        @Override
        @SuppressWarnings("unchecked")
        public <T extends JCTree> T translate(T tree) {
            if (tree == null) {
                return null;
            }
            JCTree result = super.translate(tree);
            // What replaces a tree takes over its position, and may need converting in turn.
            Set<Kind> done = EnumSet.noneOf(Kind.class);
            for (Kind kind; (kind = kinds.get(keyOf(result))) != null && done.add(kind); ) {
                make.at(tree.pos);
                result = rewritten((JCExpression) result, kind);
            }
            return (T) result;
        }

        private JCExpression rewritten(JCExpression tree, Kind kind) {
            return switch (kind) {
                case GET, CONTAINS -> {
                    var access = (JCTree.JCArrayAccess) tree;
                    yield call(access.indexed, kind == Kind.GET ? "get" : "contains", List.of(access.index));
                }
                case PUT -> {
                    var assignment = (JCTree.JCAssign) tree;
                    var access = (JCTree.JCArrayAccess) assignment.lhs;
                    JCExpression copy = new TreeCopier<Void>(make).copy(access.indexed);
                    yield make.Assign(access.indexed, call(copy, "put", List.of(access.index, assignment.rhs)));
                }
                case SAME -> {
                    var binary = (JCTree.JCBinary) tree;
                    JCExpression same = call(runtime("Items"), "same", List.of(binary.lhs, binary.rhs));
                    yield binary.hasTag(JCTree.Tag.EQ) ? same : make.Unary(JCTree.Tag.NOT, same);
                }
                case APPEND -> call(((JCTree.JCBinary) tree).lhs, "append", List.of(((JCTree.JCBinary) tree).rhs));
                case BIGINT_METHOD -> {
                    var call = (JCTree.JCMethodInvocation) tree;
                    var method = (JCTree.JCFieldAccess) call.meth;
                    yield call(runtime("Bigint"), method.name.toString(), call.args.prepend(method.selected));
                }
                case FROM_BIG_INTEGER -> call(runtime("Bigint"), "of", List.of(tree));
                case FROM_ELEMENT -> call(runtime("Bigint"), "ofElement", List.of(tree));
                case TO_INT -> call(runtime("Bigint"), "intValue", List.of(tree));
            };
        }

        private JCExpression call(JCExpression target, String method, List<JCExpression> arguments) {
            return make.Apply(List.nil(), select(target, method), arguments);
        }

        private JCExpression runtime(String name) {
            return select(select(make.Ident(names.fromString("jmlcheck")), "spec"), name);
        }

        private JCExpression select(JCExpression target, String name) {
            return make.Select(target, names.fromString(name));
        }
    }
}
