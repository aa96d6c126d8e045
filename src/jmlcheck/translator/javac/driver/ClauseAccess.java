import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.SourcePositions;
import com.sun.tools.javac.code.Attribute;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.comp.Attr;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.JCDiagnostic;
import com.sun.tools.javac.util.Log;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.AnnotationMirror;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * Makes the user's declarations public, and shows the ghost and model ones, for just as long as javac
 * resolves the names of a clause.
 *
 * <p>Doing so in the source would change the program: a field would be inherited and capture a name,
 * a method would be overridden or win an overload, and illegal code would compile.
 */
final class ClauseAccess extends Attr {
    private static final String CLAUSE_PREFIX = "$jml$";
    private static final String FRAGMENT_PREFIX = "$jml$fragment$";
    private static final String SPEC_VISIBLE = "jmlcheck.spec.SpecVisible";
    private static final String SPECIFIED = "jmlcheck.spec.Specified";

    private final Types types;
    private final Log log;
    private final Rewrites rewrites;
    private final SpecMembers specMembers = new SpecMembers();
    /** The clauses that see everything. The others see what Java allows and what is spec_public. */
    private final Set<String> unrestricted;
    private final List<CompilationUnitTree> units = new ArrayList<>();
    private final Map<JCTree, CompilationUnitTree> clauses = new HashMap<>();
    private final Set<Symbol> notedClasses = new HashSet<>();
    private final Set<Symbol> hidden = new HashSet<>();
    private final Set<Symbol> specVisible = new HashSet<>();
    /** By source, the binary names of the hidden types that its clauses use. */
    private final Map<JavaFileObject, Set<String>> openedTypes = new HashMap<>();
    private boolean indexed;
    private boolean inClause;

    private ClauseAccess(Context context, Set<String> unrestricted, Rewrites rewrites) {
        super(context);
        this.types = Types.instance(context);
        this.log = Log.instance(context);
        this.unrestricted = unrestricted;
        this.rewrites = rewrites;
    }

    static void install(Context context, Set<String> unrestricted, Rewrites rewrites) {
        context.put(attrKey, (Context.Factory<Attr>) c -> new ClauseAccess(c, unrestricted, rewrites));
    }

    void addUnit(CompilationUnitTree unit) {
        units.add(unit);
    }

    boolean isInClause() {
        return inClause;
    }

    /** A local class has no symbols until javac comes to it. */
    @Override
    public void attribClass(JCDiagnostic.DiagnosticPosition position, Symbol.ClassSymbol symbol) {
        if (!indexed) {
            indexed = true;
            units.forEach(this::index);
        }
        noteClass(symbol);
        super.attribClass(position, symbol);
    }

    @Override
    public void visitMethodDef(JCTree.JCMethodDecl method) {
        attribute(method, () -> super.visitMethodDef(method));
    }

    @Override
    public void visitTry(JCTree.JCTry statement) {
        attribute(statement, () -> super.visitTry(statement));
    }

    private void attribute(JCTree tree, Runnable javac) {
        if (inClause || !isClause(tree)) {
            javac.run();
            return;
        }
        Map<Symbol, Long> flags = new HashMap<>();
        boolean seesAll = unrestricted.contains(nameOf(log.currentSourceFile(), tree));
        for (Symbol symbol : seesAll ? hidden : specVisible) {
            flags.put(symbol, symbol.flags_field & Flags.AccessFlags);
            setAccess(symbol, Flags.PUBLIC);
        }
        inClause = true;
        specMembers.show();
        try {
            javac.run();
            rewrites.noteOperations(tree, log);
            keepPublicCopies(tree, flags.keySet());
        } finally {
            specMembers.hide();
            inClause = false;
            flags.forEach(ClauseAccess::setAccess);
        }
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
                    names.add(nameOf(unit.getSourceFile(), clause));
                }
            }
        });
        return names;
    }

    Set<String> typesOpenedBy(JavaFileObject source) {
        return openedTypes.computeIfAbsent(source, each -> new TreeSet<>());
    }

    /** Erasure checks access to the types that it casts to. By now no name can be affected. */
    void prepareForGeneration() {
        Set<String> opened = new HashSet<>();
        openedTypes.values().forEach(opened::addAll);
        for (Symbol symbol : hidden) {
            if (symbol instanceof Symbol.ClassSymbol type && opened.contains(type.flatname.toString())) {
                setAccess(type, Flags.PUBLIC);
            }
        }
        specMembers.prepareForGeneration();
    }

    /** Whether it is a woven method that no name can resolve to, and that declares nothing. */
    static boolean isOnlyForTranslator(Symbol symbol) {
        String name = symbol.name.toString();
        return name.startsWith(CLAUSE_PREFIX) && !name.startsWith(SpecMembers.FIELD_MARKER);
    }

    static boolean isContractNumber(AnnotationMirror annotation) {
        return annotation.getAnnotationType().toString().equals(SPECIFIED);
    }

    /** A bridge gets the annotations of its target, whose number changes with edits of another file. */
    static void unnumberBridges(Symbol.ClassSymbol type) {
        for (Symbol member : type.members().getSymbols()) {
            if (member instanceof Symbol.MethodSymbol && (member.flags() & Flags.BRIDGE) != 0) {
                for (Attribute.Compound annotation : member.getRawAttributes()) {
                    if (isContractNumber(annotation)) {
                        var others = com.sun.tools.javac.util.List.filter(member.getRawAttributes(), annotation);
                        member.resetAnnotations();
                        member.setDeclarationAttributes(others);
                    }
                }
            }
        }
    }

    /** By position, since javac copies the trees in a lambda. */
    private static String nameOf(JavaFileObject file, JCTree clause) {
        return file.getName() + ":" + clause.pos;
    }

    private static boolean isClause(JCTree tree) {
        if (tree instanceof JCTree.JCMethodDecl method) {
            return method.name.toString().startsWith(CLAUSE_PREFIX) || SpecMembers.isModel(method);
        }
        return tree instanceof JCTree.JCTry statement
                && statement.catchers.nonEmpty()
                && statement.catchers.head.param.name.toString().startsWith(FRAGMENT_PREFIX);
    }

    private static void setAccess(Symbol symbol, long access) {
        symbol.flags_field = symbol.flags_field & ~Flags.AccessFlags | access;
    }

    private void index(CompilationUnitTree unit) {
        new TreeScanner() {
            @Override
            public void scan(JCTree tree) {
                if (tree instanceof JCTree.JCClassDecl declaration && declaration.sym != null) {
                    noteClass(declaration.sym);
                } else if (tree != null && isClause(tree)) {
                    clauses.put(tree, unit);
                }
                super.scan(tree);
            }
        }.scan((JCTree) unit);
    }

    private void noteClass(Symbol.ClassSymbol symbol) {
        if (notedClasses.add(symbol)) {
            note(symbol);
            symbol.members().getSymbols().forEach(this::note);
            specMembers.declare(symbol);
        }
    }

    private void note(Symbol symbol) {
        if ((symbol.flags() & Flags.PUBLIC) != 0 || symbol.name.toString().startsWith(CLAUSE_PREFIX)) {
            return;
        }
        hidden.add(symbol);
        if (SpecMembers.has(symbol, SPEC_VISIBLE)) {
            specVisible.add(symbol);
        }
    }

    /** Later passes look at access again, to choose a receiver or an accessor. */
    private void keepPublicCopies(JCTree clause, Set<Symbol> widened) {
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
                        typesOpenedBy(log.currentSourceFile()).add(type.tsym.flatName().toString());
                    }
                }
                super.scan(tree);
            }

            private Symbol copy(Symbol symbol) {
                boolean isMember = widened.contains(symbol) && !(symbol instanceof Symbol.TypeSymbol);
                return isMember ? symbol.clone(symbol.owner) : symbol;
            }
        }.scan(clause);
    }
}
