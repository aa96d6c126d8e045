import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.JCDiagnostic;
import com.sun.tools.javac.util.Log;
import java.util.Set;
import java.util.function.BiConsumer;

/** Finds the operations in a typed clause that JML defines otherwise than Java, or alone. */
final class SpecTypes extends TreeScanner {
    private static final String SEQ = "jmlcheck.spec.Seq";
    private static final String SET = "jmlcheck.spec.ItemSet";
    private static final String SPEC = "jmlcheck.spec.Spec";
    private static final String BIG_INTEGER = "java.math.BigInteger";
    private static final Set<String> PASSES_LAST_ARGUMENT = Set.of("show", "saved", "endOld");
    private static final Set<String> NAMES_ELEMENTS = Set.of("range", "elements");
    private static final String NO_LOCATION = "an element of a sequence or set is no location; list its field";
    private static final Set<String> BIGINT_METHODS = Set.of("bigValue", "intValue", "longValue");
    private static final Set<String> VAGUE = Set.of("java.lang.Object", "java.lang.Number");
    private static final Set<String> WHOLE_BOXES = Set.of("java.lang.Integer", "java.lang.Long");

    private final BiConsumer<JCTree, Rewrites.Kind> found;
    private final Log log;

    SpecTypes(BiConsumer<JCTree, Rewrites.Kind> found, Log log) {
        this.log = log;
        this.found = found;
    }

    /** For a value that javac would not convert. Null if JML does not either. */
    static Rewrites.Kind conversion(JCTree value, Type from, Type to) {
        boolean wantsInt = to.hasTag(TypeTag.INT) || nameOf(to).equals("java.lang.Integer");
        if (from.hasTag(TypeTag.LONG) && wantsInt) {
            return Rewrites.Kind.TO_INT;
        }
        if (nameOf(from).equals(BIG_INTEGER) && to.hasTag(TypeTag.LONG)) {
            return Rewrites.Kind.FROM_BIG_INTEGER;
        }
        boolean isVague = VAGUE.contains(nameOf(from)) && isElement(value);
        return isVague && (wantsInt || to.hasTag(TypeTag.LONG)) ? Rewrites.Kind.FROM_ELEMENT : null;
    }

    @Override
    public void visitIndexed(JCTree.JCArrayAccess access) {
        super.visitIndexed(access);
        if (is(access.indexed, SEQ)) {
            found.accept(access, Rewrites.Kind.GET);
        } else if (is(access.indexed, SET)) {
            found.accept(access, Rewrites.Kind.CONTAINS);
        }
    }

    @Override
    public void visitAssign(JCTree.JCAssign assignment) {
        if (assignment.lhs instanceof JCTree.JCArrayAccess access && isCollection(access.indexed)) {
            found.accept(assignment, Rewrites.Kind.PUT);
            scan(access.index);
            scan(assignment.rhs);
        } else {
            super.visitAssign(assignment);
        }
    }

    @Override
    public void visitBinary(JCTree.JCBinary binary) {
        super.visitBinary(binary);
        JCTree.JCExpression left = binary.lhs, right = binary.rhs;
        boolean isEquality = binary.hasTag(JCTree.Tag.EQ) || binary.hasTag(JCTree.Tag.NE);
        if (isEquality && (isValue(left, right) || isValue(right, left))) {
            found.accept(binary, Rewrites.Kind.SAME);
        } else if (binary.hasTag(JCTree.Tag.PLUS) && is(left, SEQ) && is(right, SEQ)) {
            found.accept(binary, Rewrites.Kind.APPEND);
        } else if (isNumber(left) && isNumber(right)
                && (!isEquality || left.type.isPrimitive() || right.type.isPrimitive())) {
            asWhole(left);
            asWhole(right);
        }
    }

    @Override
    public void visitUnary(JCTree.JCUnary unary) {
        super.visitUnary(unary);
        if (unary.hasTag(JCTree.Tag.NEG) || unary.hasTag(JCTree.Tag.POS)) {
            asWhole(unary.arg);
        }
    }

    @Override
    public void visitTypeCast(JCTree.JCTypeCast cast) {
        super.visitTypeCast(cast);
        if (cast.clazz.type != null && cast.clazz.type.isIntegral()) {
            asWhole(cast.expr);
        }
    }

    @Override
    public void visitApply(JCTree.JCMethodInvocation call) {
        super.visitApply(call);
        if (TreeInfo.symbol(call.meth) instanceof Symbol.MethodSymbol method
                && method.owner.toString().equals(SPEC)
                && NAMES_ELEMENTS.contains(method.name.toString())
                && isCollection(call.args.head)) {
            log.error(call.args.head.pos(), new JCDiagnostic.Error("compiler", "proc.messager", NO_LOCATION));
        }
        if (call.meth instanceof JCTree.JCFieldAccess method
                && method.selected.type != null
                && method.selected.type.hasTag(TypeTag.LONG)
                && BIGINT_METHODS.contains(method.name.toString())) {
            found.accept(call, Rewrites.Kind.BIGINT_METHOD);
        }
    }

    private void asWhole(JCTree.JCExpression operand) {
        if (is(operand, BIG_INTEGER)) {
            found.accept(operand, Rewrites.Kind.FROM_BIG_INTEGER);
        } else if (isVagueElement(operand)) {
            found.accept(operand, Rewrites.Kind.FROM_ELEMENT);
        }
    }

    /** Whether it is compared by contents. Against a primitive, Java unboxes a typed element itself. */
    private static boolean isValue(JCTree.JCExpression operand, JCTree.JCExpression other) {
        if (other.type == null || other.type.isErroneous() || other.type.hasTag(TypeTag.BOT)) {
            return false;
        }
        if (other.type.isPrimitive()) {
            return isVagueElement(operand) && !other.type.isIntegral()
                    || is(operand, "java.lang.Object") && isElement(operand);
        }
        return isCollection(operand) || isElement(operand);
    }

    private static boolean isNumber(JCTree.JCExpression operand) {
        return operand.type != null
                && (operand.type.isNumeric() || WHOLE_BOXES.contains(nameOf(operand.type))
                        || is(operand, BIG_INTEGER) || isVagueElement(operand));
    }

    private static boolean isVagueElement(JCTree.JCExpression tree) {
        return VAGUE.contains(nameOf(typeOf(tree))) && isElement(tree);
    }

    /** Whether the value comes straight out of a sequence. */
    private static boolean isElement(JCTree tree) {
        if (tree instanceof JCTree.JCParens inner) {
            return isElement(inner.expr);
        }
        if (tree instanceof JCTree.JCTypeCast cast) {
            return cast.type != null && !cast.type.isPrimitive() && isElement(cast.expr);
        }
        if (tree instanceof JCTree.JCConditional choice) {
            return isElement(choice.truepart) || isElement(choice.falsepart);
        }
        if (!(tree instanceof JCTree.JCMethodInvocation call)
                || !(TreeInfo.symbol(call.meth) instanceof Symbol.MethodSymbol method)) {
            return false;
        }
        String owner = method.owner.toString(), name = method.name.toString();
        return owner.equals(SPEC)
                ? PASSES_LAST_ARGUMENT.contains(name) && isElement(call.args.last())
                : owner.equals(SEQ) && (name.equals("get") || name.equals("head") && call.args.isEmpty());
    }

    private static boolean isCollection(JCTree tree) {
        return is(tree, SEQ) || is(tree, SET);
    }

    private static boolean is(JCTree tree, String name) {
        return nameOf(typeOf(tree)).equals(name);
    }

    /** A value that did not fit its place keeps its own type inside the erroneous one. */
    private static Type typeOf(JCTree tree) {
        return tree.type instanceof Type.ErrorType failed ? failed.getOriginalType() : tree.type;
    }

    private static String nameOf(Type type) {
        return type == null || type.tsym == null ? "" : type.tsym.getQualifiedName().toString();
    }
}
