import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.comp.AttrContext;
import com.sun.tools.javac.comp.Env;
import com.sun.tools.javac.comp.Resolve;
import com.sun.tools.javac.util.Context;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * Lifts Java's access rules inside clause methods, for what the user's sources declare.
 *
 * <p>Widening the declarations instead would change the program: a field would be inherited and
 * capture a name, a method would be overridden or win an overload, and illegal code would compile.
 */
final class ClauseAccess extends Resolve {
    private static final String CLAUSE_PREFIX = "$jml$";
    private static final String SPEC_VISIBLE = "jmlcheck.spec.SpecVisible";

    /** The clauses that see everything. The others see only what is spec_public besides. */
    private final Set<String> unrestricted;
    private final Map<MethodTree, CompilationUnitTree> denied = new HashMap<>();
    private final Set<Symbol> granted = new HashSet<>();
    private boolean generating;

    private ClauseAccess(Context context, Set<String> unrestricted) {
        super(context);
        this.unrestricted = unrestricted;
    }

    static void install(Context context, Set<String> unrestricted) {
        context.put(resolveKey, (Context.Factory<Resolve>) c -> new ClauseAccess(c, unrestricted));
    }

    @Override
    public boolean isAccessible(Env<AttrContext> env, Symbol.TypeSymbol type, boolean checkInner) {
        return super.isAccessible(env, type, checkInner) || grants(env, type);
    }

    @Override
    public boolean isAccessible(Env<AttrContext> env, Type site, Symbol member, boolean checkInner) {
        return super.isAccessible(env, site, member, checkInner) || grants(env, member);
    }

    private boolean grants(Env<AttrContext> env, Symbol symbol) {
        if (generating) {
            // Erasure asks again about the types that it casts to, and names no method.
            return isUsers(symbol);
        }
        if (env.enclMethod == null || !env.enclMethod.name.toString().startsWith(CLAUSE_PREFIX)
                || !isUsers(symbol)) {
            return false;
        }
        if (unrestricted.contains(env.enclMethod.name.toString()) || isSpecVisible(symbol)) {
            granted.add(symbol);
            return true;
        }
        denied.put(env.enclMethod, env.toplevel);
        return false;
    }

    private static boolean isUsers(Symbol symbol) {
        Symbol.ClassSymbol owner = symbol.enclClass();
        return owner != null
                && (owner.classfile == null || owner.classfile.getKind() == JavaFileObject.Kind.SOURCE);
    }

    private static boolean isSpecVisible(Symbol symbol) {
        return symbol.getAnnotationMirrors().stream()
                .anyMatch(annotation -> annotation.type.toString().equals(SPEC_VISIBLE));
    }

    Set<String> deniedClausesWith(List<Diagnostic<? extends JavaFileObject>> errors, JavacTask task) {
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        Set<String> names = new HashSet<>();
        denied.forEach((clause, unit) -> {
            for (Diagnostic<? extends JavaFileObject> error : errors) {
                if (unit.getSourceFile().equals(error.getSource())
                        && positions.getStartPosition(unit, clause) <= error.getPosition()
                        && error.getPosition() < positions.getEndPosition(unit, clause)) {
                    names.add(clause.getName().toString());
                }
            }
        });
        return names;
    }

    /** Call this once all names are resolved. */
    void prepareForGeneration() {
        generating = true;
        // javac would look for a subclass to put an accessor in. Overriding is the same for both flags.
        for (Symbol symbol : granted) {
            if ((symbol.flags_field & Flags.PROTECTED) != 0) {
                symbol.flags_field = symbol.flags_field & ~Flags.PROTECTED | Flags.PUBLIC;
            }
        }
    }
}
