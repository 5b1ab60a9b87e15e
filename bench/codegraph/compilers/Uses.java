// Prints what javac knows of each method under a folder: a JSON line for each definition and each use.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeMirror;
import javax.tools.*;

public class Uses extends TreePathScanner<Void, Void> {
  static JavacTask task;
  static Trees trees;
  static Path root;

  public static void main(String[] args) throws Exception {
    root = Path.of(args[0]);
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    var sources = Files.walk(root).filter(p -> p.toString().endsWith(".java") && !p.toString().endsWith("-info.java"));
    var files = javac.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(sources.toList());
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW");
    task = (JavacTask) javac.getTask(null, null, problem -> {}, options, null, files);
    trees = Trees.instance(task);
    var units = task.parse();
    task.analyze();
    for (var unit : units) new Uses().scan(unit, null);
  }

  static String idOf(Element method) {
    return task.getElements().getBinaryName((TypeElement) method.getEnclosingElement()) + "#" + method;
  }

  void print(long offset, String role, List<String> overridden) {
    var unit = getCurrentPath().getCompilationUnit();
    Element method = trees.getElement(getCurrentPath());
    if (method == null || method.getKind() != ElementKind.METHOD || offset < 0) return;
    System.out.printf("{\"file\":\"%s\",\"line\":%d,\"name\":\"%s\",\"id\":\"%s\",\"role\":\"%s\",\"overrides\":%s}%n",
        root.relativize(Path.of(unit.getSourceFile().toUri())), unit.getLineMap().getLineNumber(offset),
        method.getSimpleName(), idOf(method), role, overridden);
  }

  long endOf(Tree tree) {
    return trees.getSourcePositions().getEndPosition(getCurrentPath().getCompilationUnit(), tree);
  }

  void addOverridden(ExecutableElement method, TypeMirror type, List<String> found) {
    for (TypeMirror base : task.getTypes().directSupertypes(type)) {
      for (Element other : task.getTypes().asElement(base).getEnclosedElements())
        if (other instanceof ExecutableElement each
            && task.getElements().overrides(method, each, (TypeElement) method.getEnclosingElement()))
          found.add('"' + idOf(each) + '"');
      addOverridden(method, base, found);
    }
  }

  @Override
  public Void visitMethod(MethodTree tree, Void none) {
    if (tree.getReturnType() != null && trees.getElement(getCurrentPath()) instanceof ExecutableElement method) {
      var overridden = new ArrayList<String>();
      addOverridden(method, method.getEnclosingElement().asType(), overridden);
      print(endOf(tree.getReturnType()), "definition", overridden);
    }
    return super.visitMethod(tree, none);
  }

  @Override
  public Void visitIdentifier(IdentifierTree tree, Void none) {
    print(endOf(tree), "call", List.of());
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree tree, Void none) {
    print(endOf(tree), "call", List.of());
    return super.visitMemberSelect(tree, none);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree tree, Void none) {
    print(endOf(tree), "value", List.of());
    return super.visitMemberReference(tree, none);
  }
}
