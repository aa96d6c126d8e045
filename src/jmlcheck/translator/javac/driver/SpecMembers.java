import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.tree.JCTree;
import java.util.ArrayList;
import java.util.List;

/**
 * The ghost and model members of classes. javac resolves no name to a member while it is synthetic.
 *
 * <p>A field is made here from a marker method, because an interface or a record cannot declare an
 * instance field. It never reaches the class file: the translator lays it out.
 */
final class SpecMembers {
    static final String FIELD_MARKER = "$jml$field$";
    private static final String MODEL = "jmlcheck.spec.Model";

    private final List<Symbol> members = new ArrayList<>();
    private boolean areShown;

    static boolean has(Symbol symbol, String annotation) {
        return symbol.getAnnotationMirrors().stream().anyMatch(each -> each.type.toString().equals(annotation));
    }

    static boolean isModel(JCTree.JCMethodDecl method) {
        return method.mods.annotations.stream().anyMatch(each -> each.annotationType.toString().equals(MODEL));
    }

    void declare(Symbol.ClassSymbol owner) {
        List<Symbol> declared = new ArrayList<>();
        owner.members().getSymbols().forEach(declared::add);
        for (Symbol symbol : declared) {
            String name = symbol.name.toString();
            if (name.startsWith(FIELD_MARKER)) {
                Symbol field = new Symbol.VarSymbol(
                        Flags.PUBLIC | symbol.flags() & Flags.STATIC,
                        symbol.name.table.fromString(name.substring(FIELD_MARKER.length())),
                        symbol.type.getReturnType(),
                        owner);
                owner.members().enter(field);
                add(field);
            } else if (symbol instanceof Symbol.MethodSymbol && has(symbol, MODEL) && !has(owner, MODEL)) {
                add(symbol);
            }
        }
    }

    void show() {
        areShown = true;
        members.forEach(member -> member.flags_field &= ~Flags.SYNTHETIC);
    }

    void hide() {
        areShown = false;
        members.forEach(member -> member.flags_field |= Flags.SYNTHETIC);
    }

    void prepareForGeneration() {
        show();
        for (Symbol member : members) {
            if (member instanceof Symbol.VarSymbol) {
                member.owner.members().remove(member);
            }
        }
    }

    private void add(Symbol member) {
        members.add(member);
        member.flags_field |= areShown ? 0 : Flags.SYNTHETIC;
    }
}
