import com.sun.source.tree.CompilationUnitTree;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.tree.JCTree;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.util.Elements;

/**
 * All that javac can learn of one source while it compiles another, as text: the declarations, with
 * their names resolved and their constants folded. Private ones count, since clauses can use them.
 */
final class Outline {
    private final Elements elements;
    private final StringBuilder text = new StringBuilder();

    private Outline(Elements elements) {
        this.elements = elements;
    }

    /** The unit must have been entered without errors, and not yet analysed. */
    static String of(CompilationUnitTree unit, Elements elements) {
        Outline outline = new Outline(elements);
        outline.add(unit.getPackageName());
        for (Object tree : unit.getTypeDecls()) {
            if (tree instanceof JCTree.JCClassDecl declaration) {
                outline.describe(declaration.sym);
            }
        }
        return outline.text.toString();
    }

    private void describe(Symbol symbol) {
        add("{", symbol.getKind(), symbol.getModifiers(), symbol.name, symbol.type);
        for (AnnotationMirror annotation : symbol.getAnnotationMirrors()) {
            if (!ClauseAccess.isContractNumber(annotation)) {
                add(annotation);
            }
        }
        if (symbol instanceof Symbol.ClassSymbol type) {
            add(type.getSuperclass(), type.getInterfaces(), type.getPermittedSubclasses());
            describeAll(type.getTypeParameters());
            describeAll(type.getEnclosedElements());
        } else if (symbol instanceof Symbol.MethodSymbol method) {
            add(method.getThrownTypes(), method.isVarArgs(), method.getDefaultValue());
            describeAll(method.getTypeParameters());
            describeAll(method.getParameters());
        } else if (symbol instanceof Symbol.TypeVariableSymbol variable) {
            add(variable.getBounds());
        } else if (symbol instanceof Symbol.VarSymbol variable && variable.getConstValue() != null) {
            add(elements.getConstantExpression(variable.getConstantValue()));
        }
        add("}");
    }

    private void describeAll(List<? extends Symbol> symbols) {
        for (Symbol symbol : symbols) {
            if (!ClauseAccess.isOnlyForTranslator(symbol)) {
                describe(symbol);
            }
        }
    }

    private void add(Object... parts) {
        for (Object part : parts) {
            text.append(part).append('\t');
        }
    }
}
