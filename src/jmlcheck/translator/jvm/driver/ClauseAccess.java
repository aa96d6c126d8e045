import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.SourcePositions;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.comp.Attr;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.Context;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * Makes the user's declarations public for just as long as javac resolves the names of a clause.
 *
 * <p>Widening them in the source would change the program: a field would be inherited and capture a
 * name, a method would be overridden or win an overload, and illegal code would compile.
 */
final class ClauseAccess extends Attr {
    private static final String CLAUSE_PREFIX = "$jml$";
    private static final String SPEC_VISIBLE = "jmlcheck.spec.SpecVisible";

    private final Types types;
    /** The clauses that see everything. The others see what Java allows and what is spec_public. */
    private final Set<String> unrestricted;
    private final List<CompilationUnitTree> units = new ArrayList<>();
    private final Map<JCTree.JCMethodDecl, CompilationUnitTree> clauses = new HashMap<>();
    private final Set<Symbol> hidden = new HashSet<>();
    private final Set<Symbol> specVisible = new HashSet<>();
    private final Set<Symbol> typesInUse = new HashSet<>();
    private boolean indexed;

    private ClauseAccess(Context context, Set<String> unrestricted) {
        super(context);
        this.types = Types.instance(context);
        this.unrestricted = unrestricted;
    }

    static void install(Context context, Set<String> unrestricted) {
        context.put(attrKey, (Context.Factory<Attr>) c -> new ClauseAccess(c, unrestricted));
    }

    void addUnit(CompilationUnitTree unit) {
        units.add(unit);
    }

    @Override
    public void visitMethodDef(JCTree.JCMethodDecl method) {
        if (!isClause(method)) {
            super.visitMethodDef(method);
            return;
        }
        if (!indexed) {
            indexed = true;
            units.forEach(this::index);
        }
        Map<Symbol, Long> flags = new HashMap<>();
        for (Symbol symbol : unrestricted.contains(method.name.toString()) ? hidden : specVisible) {
            flags.put(symbol, symbol.flags_field & Flags.AccessFlags);
            setAccess(symbol, Flags.PUBLIC);
        }
        super.visitMethodDef(method);
        keepPublicCopies(method, flags.keySet());
        flags.forEach(ClauseAccess::setAccess);
    }

    /** A local class has no symbols until javac comes to it. */
    @Override
    public void visitClassDef(JCTree.JCClassDecl tree) {
        super.visitClassDef(tree);
        noteClass(tree);
    }

    /** The names of the clauses in which these errors lie, if seeing more could help them. */
    Set<String> clausesToRetry(
            List<Diagnostic<? extends JavaFileObject>> errors, SourcePositions positions) {
        Set<String> names = new HashSet<>();
        clauses.forEach((clause, unit) -> {
            for (Diagnostic<? extends JavaFileObject> error : errors) {
                if (!hidden.isEmpty()
                        && unit.getSourceFile().equals(error.getSource())
                        && positions.getStartPosition(unit, clause) <= error.getPosition()
                        && error.getPosition() < positions.getEndPosition(unit, clause)) {
                    names.add(clause.name.toString());
                }
            }
        });
        return names;
    }

    /** Erasure checks access to the types that it casts to. By now no name can be affected. */
    void prepareForGeneration() {
        typesInUse.forEach(type -> setAccess(type, Flags.PUBLIC));
    }

    private static boolean isClause(JCTree.JCMethodDecl method) {
        return method.name.toString().startsWith(CLAUSE_PREFIX);
    }

    private static void setAccess(Symbol symbol, long access) {
        symbol.flags_field = symbol.flags_field & ~Flags.AccessFlags | access;
    }

    private void index(CompilationUnitTree unit) {
        new TreeScanner() {
            @Override
            public void visitClassDef(JCTree.JCClassDecl tree) {
                noteClass(tree);
                super.visitClassDef(tree);
            }

            @Override
            public void visitMethodDef(JCTree.JCMethodDecl tree) {
                if (isClause(tree)) {
                    clauses.put(tree, unit);
                }
                super.visitMethodDef(tree);
            }
        }.scan((JCTree) unit);
    }

    private void noteClass(JCTree.JCClassDecl tree) {
        if (tree.sym != null) {
            note(tree.sym);
            tree.sym.members().getSymbols().forEach(this::note);
        }
    }

    private void note(Symbol symbol) {
        if ((symbol.flags() & Flags.PUBLIC) != 0 || symbol.name.toString().startsWith(CLAUSE_PREFIX)) {
            return;
        }
        hidden.add(symbol);
        symbol.getAnnotationMirrors().forEach(annotation -> {
            if (annotation.type.toString().equals(SPEC_VISIBLE)) {
                specVisible.add(symbol);
            }
        });
    }

    /** Later passes look at access again, to choose a receiver or an accessor. */
    private void keepPublicCopies(JCTree.JCMethodDecl clause, Set<Symbol> widened) {
        new TreeScanner() {
            @Override
            public void scan(JCTree tree) {
                if (tree instanceof JCTree.JCIdent name) {
                    name.sym = copy(name.sym);
                } else if (tree instanceof JCTree.JCFieldAccess access) {
                    access.sym = copy(access.sym);
                }
                if (tree instanceof JCTree.JCExpression && tree.type != null) {
                    Type type = types.erasure(tree.type);
                    while (type instanceof Type.ArrayType array) {
                        type = array.elemtype;
                    }
                    if (widened.contains(type.tsym)) {
                        typesInUse.add(type.tsym);
                    }
                }
                super.scan(tree);
            }

            private Symbol copy(Symbol symbol) {
                boolean isMember = widened.contains(symbol) && !(symbol instanceof Symbol.TypeSymbol);
                return isMember ? symbol.clone(symbol.owner) : symbol;
            }
        }.scan(clause.body);
    }
}
