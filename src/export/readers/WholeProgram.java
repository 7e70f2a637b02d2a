/** Reads the parameters from standard input and prints the answer. */
@SuppressWarnings("unchecked")
public class WholeProgram {
    private static final java.util.Scanner INPUT = new java.util.Scanner(System.in, "UTF-8");

    public static void main(String[] arguments) throws Exception {
        /* call */
    }

    private static <T> T read(Class<T> type) {
        String first = INPUT.nextLine();
        if (!type.isArray()) {
            return (T) token(first, type);
        }
        Class<?> item = type.getComponentType();
        if (!item.isArray() && item != String.class) {
            return (T) row(item);
        }
        int length = Integer.parseInt(first.split(" ")[0]);
        Object items = java.lang.reflect.Array.newInstance(item, length);
        for (int index = 0; index < length; index++) {
            Object value = item.isArray() ? row(item.getComponentType()) : INPUT.nextLine();
            java.lang.reflect.Array.set(items, index, value);
        }
        return (T) items;
    }

    private static Object row(Class<?> leaf) {
        java.util.StringTokenizer words = new java.util.StringTokenizer(INPUT.nextLine());
        Object items = java.lang.reflect.Array.newInstance(leaf, words.countTokens());
        for (int index = 0; words.hasMoreTokens(); index++) {
            java.lang.reflect.Array.set(items, index, token(words.nextToken(), leaf));
        }
        return items;
    }

    private static Object token(String word, Class<?> leaf) {
        if (leaf == String.class) {
            return word;
        }
        if (leaf == char.class) {
            return word.charAt(0);
        }
        if (leaf == boolean.class) {
            return Boolean.valueOf(word);
        }
        if (leaf == long.class) {
            return Long.valueOf(word);
        }
        return Integer.valueOf(word);
    }

    /** Arrays become lists, at every depth. */
    private static <T> T asList(Object value) {
        if (!value.getClass().isArray()) {
            return (T) value;
        }
        java.util.List<Object> items = new java.util.ArrayList<>();
        for (int index = 0; index < java.lang.reflect.Array.getLength(value); index++) {
            items.add(asList(java.lang.reflect.Array.get(value, index)));
        }
        return (T) items;
    }

    private static void print(Object answer) {
        Object value = asList(answer);
        if (value instanceof java.util.Collection) {
            java.util.Collection<?> items = (java.util.Collection<?>) value;
            System.out.println(items.size());
            items.forEach(WholeProgram::print);
        } else {
            System.out.println(value);
        }
    }
}
